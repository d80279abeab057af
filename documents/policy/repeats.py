"""Text that a site prints twice."""

from collections.abc import Sequence

from documents.document import Block
from documents.policy.titles import Title, block_title

_LONG = 60  # characters; shorter lines recur in any policy


def joined(parts: Sequence[Sequence[Block]]) -> list[Block]:
    """Each tab or sub-page repeats the title and introduction of the others."""
    blocks: list[Block] = []
    for part in parts:
        seen = {block.text for block in blocks}
        if seen < {block.text for block in part}:  # the full text, after its beginning
            blocks = list(part)
        elif not all(block.text in seen for block in part):
            blocks += [b for b in part if b.text not in seen or not _is_said_once(b)]
    return blocks


def _is_said_once(block: Block) -> bool:
    return len(block.text) > _LONG or block_title(block) is Title.POLICY


def without_repeats(blocks: Sequence[Block]) -> Sequence[Block]:
    """A title may stand in a banner and again above the text; a page may hold a copy for phones."""
    if len(blocks) > 1 and blocks[0].text == blocks[1].text:
        blocks = [blocks[0], *blocks[2:]]
    texts = [block.text for block in blocks]
    for start in range(min(3, len(texts))):
        half, odd = divmod(len(texts) - start, 2)
        if half > 1 and not odd and texts[start : start + half] == texts[start + half :]:
            return blocks[: start + half]
    return blocks
