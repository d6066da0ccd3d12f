from django.urls import URLPattern, URLResolver, include, path

from recreations.sheets.pages import assets, library, sheet

Routes = list[URLPattern | URLResolver]

of_sheet: Routes = [
    path("", sheet.page, name="page"),
    path("share/", sheet.share, name="share"),
    path("copy/", sheet.copy, name="copy"),
    path("delete/", sheet.delete, name="delete"),
    path("sheet.md", sheet.download, name="download"),
    path("cover.svg", library.cover, name="cover"),
    path("pictures/<id:asset_id>/", assets.picture, name="picture"),
    path("puzzles/<id:asset_id>/", assets.puzzle, name="puzzle"),
]

app_name = "sheets"
urlpatterns: Routes = [
    path("sheets/", library.library, name="library"),
    path("sheets/new/", library.new, name="new"),
    path("sheets/upload/", library.upload, name="upload"),
    path("lessons/", library.lessons, name="lessons"),
    path("lessons/<slug:slug>/", sheet.lesson, name="lesson"),
    path("s/<id:pk>/", include(of_sheet)),
    path("", include("recreations.sheets.editor.urls")),
]
