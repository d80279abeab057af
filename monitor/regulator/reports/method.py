"""The sections that say how far the figures can be trusted."""

from collections.abc import Iterator

from classifier.catalogue import CATEGORIES
from documents.messages import Message
from monitor.i18n.formatter import Formatter
from monitor.regulator.reports.figures import Figures
from monitor.regulator.reports.small_groups import COMBINED
from monitor.rendering.printouts import Block, Bullets, Grid, Heading, Text

STANDINGS = {
    "assessed": Message("Assessed", context="one site, in a report"),
    "not_arabic": Message("Not in Arabic"),
    "no_policy": Message("No policy found"),
    "unread": Message("Not read lately", context="one site, in a report"),
    "not_observed": Message("Not yet observed", context="one site, in a report"),
}
_ORIGINS = {
    "all": Message(
        "The figures use Marsad's own visits and any copies imported from web archives or files."
    ),
    "live": Message("The figures use only Marsad's own visits."),
    "imported": Message("The figures use only copies imported from web archives or files."),
}


def row_title(say: Formatter, point: Figures) -> str:
    if point["sector"] == COMBINED:
        return say("Smaller sectors, together")
    return say.sector(point["sector"])


def coverage(say: Formatter, figures: Figures) -> Iterator[Block]:
    yield Heading(say("Coverage"))
    said = say(
        "How each listed site stood on {day}. Shares in this report are of the "
        "assessed. A site counts as it was last read, for up to {n} day; one that "
        "could not be read is never counted as having no policy.",
        plural="How each listed site stood on {day}. Shares in this report are of the "
        "assessed. A site counts as it was last read, for up to {n} days; one that "
        "could not be read is never counted as having no policy.",
        day=say.day(figures["period"]["end"]),
        n=figures["unread_after_days"],
    )
    if figures["known_between_copies"]:
        said += say(" Between two readings with the same wording, it counts throughout.")
    yield Text(said, "lead_in")
    headers = [say("Sector"), say("Listed")]
    rows = [
        [row_title(say, point), *(say.number(point[key]) for key in ("sites", *STANDINGS))]
        for point in (*figures["sectors"], figures["overall"])
    ]
    titles = (title.say(say.language) for title in STANDINGS.values())
    yield Grid([*headers, *titles], rows, (4, 2, 2, 2, 2, 2, 2), bool(figures["sectors"]))


def method(say: Formatter, figures: Figures) -> Iterator[Block]:
    weights = say(", ").join(
        f"{item.title(say.language)} {say.settings.weights[key]:g}"
        for key, item in CATEGORIES.items()
    )
    yield Heading(say("Method"))
    yield Bullets(
        [
            say("Marsad finds each site's privacy policy, and keeps every wording that it sees. ")
            + _ORIGINS[figures["origin"]].say(say.language),
            say(
                "A model ({model}) reads the Arabic text sentence by sentence for nine topics and "
                "23 disclosures. Where a reviewer has decided a finding, that decision counts. A "
                "policy in another language is not assessed, and that is no failing.",
                model=say.ltr(figures["model"]),
            ),
            _accuracy(say, figures["audit"]),
            say(
                "The score is the weight of the topics found, as a percentage of the weight of "
                "all. The weights are: {weights}.",
                weights=weights,
            ),
            say(
                "Concerns and the law named count in no score. Unless the sites are named, a "
                "sector of one or two sites, or of one or two assessed policies, has no row of "
                "its own."
            ),
            say(
                "The sites are a chosen list, not a random sample. The {level} intervals show how "
                "much a figure could owe to the number of sites; they do not cover the model's "
                "errors.",
                level=say.percent(0.95),
            ),
            say(
                "A change is dated by when it was first seen, and may be older. Dates are Riyadh's."
            ),
        ]
    )


def _accuracy(say: Formatter, audit: Figures | None) -> str:
    if not audit:
        return say(
            "The model can be wrong. No blind audit of it on these sites has been completed."
        )
    said = say(
        "In a blind audit of findings drawn at random from all sectors ({items}), reviewers "
        "disagreed with the model on {rate} (95% interval {interval}).",
        items=say.number(audit["items"]),
        rate=say.percent(audit["error_rate"]),
        interval=say.interval(audit["interval"]),
    )
    if audit["kappa"] is None:
        return said
    kappa = say.ltr(f"κ = {audit['kappa']:.2f}")
    return said + say(" Between reviewers, {kappa}.", kappa=kappa)
