from django.urls import URLPattern, URLResolver, include, path

from recreations.sheets.pages import assets, sheet

Routes = list[URLPattern | URLResolver]

of_sheet: Routes = [
    path("", sheet.page, name="page"),
    path("pictures/<id:asset_id>/", assets.picture, name="picture"),
    path("puzzles/<id:asset_id>/", assets.puzzle, name="puzzle"),
]

app_name = "sheets"
urlpatterns: Routes = [
    path("s/<id:pk>/", include(of_sheet)),
]
