"""The privacy part of a text that also holds terms of use, or a returns policy."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from documents.document import Block
from documents.policy.cues import Cue, cues_in, cues_of
from documents.policy.noise import is_dateline
from documents.policy.titles import FOREIGN, PRIVACY, Title, block_title, title_of
from documents.readers.blocks import ENUMERATOR, INFERRED

Blocks = Sequence[Block]

_MOST_TITLES = 20  # of one kind; each is weighed against the whole text
_OPENING_BLOCKS = 6
_LONGEST_LABEL = 70  # characters
_LONGEST_BARE_TITLE = 6  # words
_STRAY_STATEMENTS = 2  # about data, in terms of use
# Words of terms or returns. A heading among the policy's own needs more to open another document.
_STRAY_FOREIGN = 3
_FOREIGN_AMONG_PEERS = 5
_FOREIGN_A_STATEMENT = 1.5


def privacy_section(blocks: Blocks, among_terms: bool) -> Blocks | None:
    """None unless the text is mainly something else, and has a section on privacy.

    `among_terms` says that the page announced terms above these blocks.
    """
    openers = islice((n for n, block in enumerate(blocks) if _opens_privacy(block)), _MOST_TITLES)
    sections = (
        blocks[n : _section_end(blocks, n)]
        for n in openers
        if _is_other_matter(blocks[:n], blocks[n], among_terms)
    )
    return max(sections, key=lambda section: cues_in(section).evidence, default=None)


def without_other_documents(blocks: Blocks) -> Blocks:
    """Small sites print their terms or returns policy under the privacy policy."""
    titles = [(n, title) for n, block in enumerate(blocks) if (title := block_title(block))]
    for n in [n for n, title in titles if title in FOREIGN][:_MOST_TITLES]:
        stop = next((m for m, kind in titles if m > n and kind is Title.POLICY), len(blocks))
        cues = cues_in(blocks[n + 1 : stop])
        peers = sum(b.kind == "heading" and b.level <= _rank(blocks[n]) for b in blocks[:n])
        least = 1 if peers == 1 else _FOREIGN_AMONG_PEERS
        is_foreign = cues.foreign >= max(least, _FOREIGN_A_STATEMENT * cues.evidence)
        if is_foreign and cues_in(blocks[:n]).evidence and not _is_numbered_clause(blocks, n):
            return [*blocks[:n], *blocks[stop:]]
    return blocks


def _is_numbered_clause(blocks: Blocks, n: int) -> bool:
    earlier = sum(b.kind == "heading" and bool(ENUMERATOR.match(b.text)) for b in blocks[:n])
    return earlier > 2 and ENUMERATOR.match(blocks[n].text) is not None


def _opens_privacy(block: Block) -> bool:
    if block_title(block) in PRIVACY:
        return True
    label, colon, _ = block.text[:_LONGEST_LABEL].rpartition(":")  # "7. Privacy: we collect ..."
    return (
        bool(colon)
        and block.kind != "heading"
        and cues_of(label).has(Cue.PRIVACY)
        and title_of(label) in PRIVACY
    )


def _is_other_matter(lead: Blocks, opener: Block, among_terms: bool) -> bool:
    titles = [title for block in lead[:_OPENING_BLOCKS] if (title := block_title(block))]
    if titles and titles[0] in PRIVACY and not among_terms:
        return False
    cues = cues_in(lead)
    if cues.evidence > max(_STRAY_STATEMENTS, cues.foreign):
        return False
    if among_terms or any(title in FOREIGN for title in titles):
        return True
    if Title.COMBINED not in titles:
        return cues.foreign > _STRAY_FOREIGN
    # Shops head a plain privacy policy "Use and privacy", so that title alone shows no terms.
    untitled = cues_in(block for block in lead if not block_title(block))
    return (
        block_title(opener) is Title.POLICY
        or untitled.count(Cue.TERMS) > 1
        or untitled.foreign > _STRAY_FOREIGN
    )


def _rank(block: Block) -> int:
    return block.level if block.kind == "heading" else INFERRED


def _section_end(blocks: Blocks, start: int) -> int:
    """Past its own subsections, and past further sections of its rank that are about data."""
    bounds = [*_peers(blocks, start), len(blocks)]
    end, about_data = bounds[0], 0
    # A title with no text of its own heads a whole document, set flat.
    whole = block_title(blocks[start]) is Title.POLICY and not ENUMERATOR.match(blocks[start].text)
    for first, stop in pairwise(bounds):
        cues, title = cues_in(blocks[first:stop]), block_title(blocks[first])
        if title in FOREIGN:
            break
        named = (
            cues_of(blocks[first].text).has(Cue.PRIVACY, Cue.DATA, Cue.COOKIES)
            and blocks[first].kind == "heading"
        )
        if (cues.evidence > cues.foreign and (named or cues.evidence > 1)) or (
            named and not cues.foreign
        ):
            end, about_data = stop, about_data + 1
        elif is_dateline(blocks[first].text) and stop == first + 1:
            end = stop
        elif not (whole and about_data >= 2):
            break
        elif cues.foreign < 2 and end == first:
            end = stop
    return end


def _peers(blocks: Blocks, start: int) -> Iterator[int]:
    opener = blocks[start]
    inline = block_title(opener) is None
    numbered = opener.kind != "heading" or (
        opener.level == INFERRED and ENUMERATOR.match(opener.text)
    )
    for n in range(start + 1, len(blocks)):
        block = blocks[n]
        if block.kind == "heading":
            is_peer = block.level <= _rank(opener)
        elif inline:
            is_peer = block.kind == opener.kind and block.level <= opener.level
        else:
            is_peer = bool(numbered and n > start + 1 and _is_bare_title(block))
        if is_peer:
            yield n


def _is_bare_title(block: Block) -> bool:
    short = block.kind == "paragraph" and cues_of(block.text).length <= _LONGEST_BARE_TITLE
    return (
        short
        and not block.text.endswith(".")
        and bool(ENUMERATOR.match(block.text) or block_title(block))
    )
