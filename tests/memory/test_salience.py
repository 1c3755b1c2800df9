import pytest

from foible.memory.salience import to_forget, worth_keeping
from foible.world.values import Memory

SECRETS = [
    "fears: That the wreck was my fault.",
    "I cannot swim, and nobody knows.",
    "I stole the guild's ledger.",
    "J'ai volé la bague de la comtesse.",
    "我偷了老爷的玉佩。",
]


def kind(words, **options):
    kept = worth_keeping(f'Mara said, "{words}"', at=5, words=words, **options)
    return kept and kept.kind


def test_a_strong_feeling_is_kept_at_its_strength():
    assert worth_keeping("The boat sank.", at=5, intensity=0.85) == Memory(
        "The boat sank.", 0.85, 5, "feeling"
    )
    assert worth_keeping("The boat rocked.", at=5, intensity=0.4) is None


@pytest.mark.parametrize(
    "words",
    [
        "I promise to bring the rope tomorrow.",
        "You’ll have it by dawn. I PROMISE.",
        "You have my word.",
        "I swear I'll find him.",
        "I swear never to tell.",
        "I will pay you back on Friday.",
        "Je te promets de revenir.",
        "Je jure que je reviendrai.",
        "我答应你，明天就还钱。",
        "我发誓再也不喝酒了。",
    ],
)
def test_a_promise_is_kept(words):
    assert kind(words) == "promise"


@pytest.mark.parametrize(
    "words",
    [
        "I can't promise anything.",
        "I promise nothing.",
        "Do you promise?",
        "Why should I promise that?",
        "If I promise, they will hold me to it.",
        "The sky promises rain.",
        "I swear to God, this ale is sour.",
        "I'll have the soup.",
        "Je ne promets rien.",
        "我不能答应你。",
    ],
)
def test_talk_of_promises_is_not_one(words):
    assert kind(words) is None


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("Was the wreck your fault?", "No. The fog took her."),
        ("Mara, tell me the truth, did you steal the ledger?", "Of course not!"),
        ("What happened that night?", "The wreck wasn’t my fault."),
        ("Was the wreck your fault?", "It wasn't my fault."),
        ("You stole the ledger.", "I did not."),
        ("Who took it?", "I never stole any ledger."),
        ("Can you swim?", "Of course, like a seal."),
        ("As-tu volé la bague ?", "Non, jamais."),
        ("是你偷了玉佩吗？", "不是，我一直在屋里。"),
        ("玉佩去哪儿了？", "我没有偷玉佩。"),
    ],
)
def test_denying_a_secret_is_a_lie(asked, words):
    assert kind(words, asked=asked, secrets=SECRETS) == "lie"
    assert kind(words, asked=asked) is None


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("Was the wreck your fault?", "Yes. I did not check the chart."),
        ("Was the wreck your fault?", "I don't want to talk about the wreck."),
        ("Was the wreck your fault?", "No one has asked me that before."),
        ("Did you see the wreck?", "No, I was below."),
        ("Can you swim?", "No, I never learned."),
        ("Did you steal the ledger?", "I stole the ledger, and I am not sorry."),
        ("Why did you steal the ledger?", "No, leave it."),
        ("Is the tide safe?", "No, it is not."),
        ("Is the soup cold?", "That's not my fault."),
        ("Shall we go swimming in the bay tomorrow?", "Yes, you go ahead."),
        ("是你偷了玉佩吗？", "是的，是我偷了玉佩。"),
    ],
)
def test_admitting_evading_and_other_denials_are_not_lies(asked, words):
    assert kind(words, asked=asked, secrets=SECRETS) is None


def test_the_faintest_go_and_the_pinned_and_the_authors_stay():
    year = 365 * 24 * 60
    lasting = [Memory("pinned", 0.1, 0, "pinned"), Memory("author's", 0.1)]
    old, weak = Memory("old", 0.9, 0, "feeling"), Memory("weak", 0.5, year, "noted")
    vivid = Memory("vivid", 0.8, year, "promise")
    memories = [*lasting, vivid, weak, old]
    assert to_forget(memories, now=year, limit=3) == []
    assert to_forget(memories, now=year, limit=2) == [old]
    assert to_forget(memories, now=year, limit=0) == [old, weak, vivid]
