from django.urls import URLPattern, URLResolver, include, path

from recreations.sheets.editor import adding, choosing, preview, views

Routes = list[URLPattern | URLResolver]

of_sheet: Routes = [
    path("", views.edit, name="edit"),
    path("save/", views.save, name="editor-save"),
    path("convert/", views.convert, name="editor-convert"),
    path("apart/", views.keep_apart, name="editor-apart"),
    path("pictures/", views.add_picture, name="editor-pictures"),
    path("preview/<int:number>/", preview.step, name="editor-preview"),
    path("offers/<slug:block>/", choosing.offers, name="editor-offers"),
    path("offers/puzzle/<id:puzzle_id>/<number:number>/", choosing.fits, name="editor-fits"),
    path("assets/<id:asset_id>.svg", choosing.asset, name="editor-asset"),
]
urlpatterns: Routes = [
    path("s/<id:pk>/edit/", include(of_sheet)),
    path("sheets/add/", adding.choose_sheet, name="add-to"),
    path("sheets/covers/<str:name>.svg", choosing.cover, name="editor-cover"),
    path("sheets/figures/<int:number>.svg", choosing.figure, name="editor-figure"),
]
