from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from puzzles.subjects.life.engine.studies.names import BY_NAME
from recreations.subjects import SubjectConfig


class LifeConfig(SubjectConfig):
    default = True
    name = "recreations.subjects.life"
    verbose_name = pgettext_lazy("subject", "Life")
    article_slug = "life"
    article_title = _("Conway’s Life")
    lab_title = _("Life lab")
    question = _("Can a drawing be alive?")
    promise = _(
        "Three laws, and out of them come creatures that crawl, guns that fire, and machines that "
        "copy themselves."
    )
    leads_front_page = True
    formats = _("RLE, plain text, Life 1.05 or 1.06, macrocell or an apgcode, gzipped or not.")
    folder_advice = _("Add Golly's .rule files too, and each pattern will find its own.")
    reference_template = "life/objects/found.html"
    tags = {
        "collision": pgettext_lazy("tag", "collision"),
        "garden-of-eden": pgettext_lazy("tag", "Garden of Eden"),
        "growth": pgettext_lazy("tag", "growth"),
        "gun": pgettext_lazy("tag", "gun"),
        "machine": pgettext_lazy("tag", "machine"),
        "methuselah": pgettext_lazy("tag", "methuselah"),
        "oscillator": pgettext_lazy("tag", "oscillator"),
        "other-rule": pgettext_lazy("tag", "other rule"),
        "puffer": pgettext_lazy("tag", "puffer"),
        "replicator": pgettext_lazy("tag", "replicator"),
        "spaceship": pgettext_lazy("tag", "spaceship"),
        "still-life": pgettext_lazy("tag", "still life"),
        "synthesis": pgettext_lazy("tag", "synthesis"),
    }

    def object_name(self, key: str) -> str:
        return BY_NAME[key].name(get_language()[:2]) if key in BY_NAME else key
