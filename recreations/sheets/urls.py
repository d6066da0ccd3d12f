from django.urls import URLPattern, URLResolver, include, path

from recreations.sheets.pages import assets, library, sheet

Routes = list[URLPattern | URLResolver]

of_sheet: Routes = [
    path("", sheet.page, name="page"),
    path("pictures/<id:asset_id>/", assets.picture, name="picture"),
    path("puzzles/<id:asset_id>/", assets.puzzle, name="puzzle"),
]

app_name = "sheets"
urlpatterns: Routes = [
    path("lessons/", library.lessons, name="lessons"),
    path("lessons/<slug:slug>/", sheet.lesson, name="lesson"),
    path("s/<id:pk>/", include(of_sheet)),
    path("", include("recreations.sheets.editor.urls")),
]
