"""Spots a promise by its wording, in English, French and Chinese."""

import re

from foible.memory.relevance import sentences

_PROMISE = re.compile(
    r"\b(?:i|we) (?:do |hereby |solemnly )*(?:promise|vow|pledge)\b(?! (?:you )?nothing| no\b)"
    r"|\b(?:you have|give you) (?:my|our) (?:word|oath|promise)\b|\bcross my heart\b|\bthat's a promise\b"
    r"|\bje (?:te |vous |le )*promets\b(?! rien)|\bc'est promis\b|^\W*promis\b|\bma parole d'honneur\b"
    r"|\b(?:donne|as|avez) ma parole\b"
    r"|我[们們]?(?:向[你您])?(?:答[应應]|保[证證]|承[诺諾])(?!不了)|一言[为為]定|[说說][话話]算[话話数數]"
    r"|我一定[会會]?(?:回|[还還]|[帮幫]|替|把|[给給]|[来來]|保[护護])"
    r"|\b(?:i|we)(?:'ll| will| shall) (?:repay|pay you|pay it back|make it up to you|come back for you"
    r"|never (?:leave|tell|betray)|(?:keep|guard) your secret)"
)
# People also swear that a thing is true, so an oath is a promise only if it looks ahead.
_OATH = re.compile(r"\b(?:i|we) (?:solemnly )?swear\b|\bje (?:te |vous |le )*jure\b|我[发發]誓")
_AHEAD = re.compile(
    r"'ll\b|\b(?:will|shall|won't|going to)\b|\bswear (?:not |never )?to (?!god|you|heaven|the\b|all\b)"
    r"|\bjure d[e']|\wrai\b|[会會要再]|一定|永[远遠]|[绝絕决決]不"
)
_NOT_MEANT = re.compile(r"[?？]\W*$|\b(?:if|should|must|can|could|why would) (?:i|we) (?:promise|swear|vow)")


def is_promise(words: str) -> bool:
    return any(
        (_PROMISE.search(sentence) or (_OATH.search(sentence) and _AHEAD.search(sentence)))
        and not _NOT_MEANT.search(sentence)
        for sentence in sentences(words.casefold().replace("’", "'"))
    )
