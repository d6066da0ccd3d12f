from django.urls import path

from recreations.gallery import sitemaps, views

urlpatterns = [
    path("gallery/", views.gallery, name="gallery"),
    path("challenges/", views.challenges, name="challenges"),
    path("u/<str:username>/", views.author, name="author"),
    path("p/<id:puzzle_id>/report/", views.report, name="report"),
    path("p/<id:puzzle_id>/moderate/", views.moderate, name="moderate"),
    path("s/<id:pk>/report/", views.report_sheet, name="report_sheet"),
    path("s/<id:pk>/moderate/", views.moderate_sheet, name="moderate_sheet"),
    path("sitemap.xml", sitemaps.sitemap, name="sitemap"),
    path("sitemap-<slug:section>.xml", sitemaps.part, name="sitemap_part"),
]
