"""What the words on a card say about a mind, in English, French and Chinese."""

from foible.mind.reading import Distortion, MaslowLevel
from foible.mind.state import BigFiveProfile
from foible.mind.text import Lexicon


def _pull(o: float = 0, c: float = 0, e: float = 0, a: float = 0, n: float = 0) -> BigFiveProfile:
    return BigFiveProfile(o, c, e, a, n)


SIMS_TRAITS = {
    "neat": _pull(c=40),
    "outgoing": _pull(e=40, n=-10),
    "active": _pull(c=10, e=12),
    "playful": _pull(o=35, n=-8),
    "nice": _pull(a=40),
    "generous": _pull(a=12),
}

# Each row is one idea, and counts once however often the card says it. Mind Mirror's names are here too.
NATURES = Lexicon(
    {
        _pull(o=25): "curious curiosity imaginat* creativ* invent* innovat* dream* visionar* eccentric* "
        "unconventional open curieu* reveu* 好奇 想象 幻想",
        _pull(o=18): "poet* artist* paint* music* philosoph* scholar* student* intellect* brilliant bookish "
        "wizard* scien* witty informed worldly intuitive complex poete* 诗 才华 才情 聪",
        _pull(
            o=15, e=8
        ): "adventur* explor* wander* travel* playful mischie* impractical whims* aventur* 冒险",
        _pull(o=-22): "tradition* conventional conservative narrow bigot* superstitio* unimaginative "
        "uneducated unsophisticated uncultured 保守 守旧",
        _pull(o=-12, c=8): "practical sensible pragmat* routine* respectable moralistic pious devout 务实",
        _pull(c=25): "meticul* methodic* orderly organi* tidy neat precise* punctual* disciplin* diligent* "
        "thorough* rigoureu* 严谨 认真 自律",
        _pull(c=20, n=10): "perfectionis* obsess* fussy pedant* rigid* checks counts 完美",
        _pull(
            c=18
        ): "duty dutiful responsib* reliab* principled loyal* honest honour* honor* ambitio* ambiti* "
        "driven hardworking analytical devoir 责任 忠",
        _pull(c=10): "clerk* accountant* archivist* librarian* surgeon* soldier* judge* butler* engineer* "
        "inspector* detective* pilot* monk comptable",
        _pull(c=-25): "lazy careless* sloppy messy slovenly irresponsib* forgetful chaotic unreliab* "
        "paresse* 懒 粗心 马虎",
        _pull(c=-20, e=10): "impuls* reckless* rash spontaneous gambl* drunk* drinks hedonis* wild 冲动 鲁莽",
        _pull(c=-15, n=12): "indecisi* procrastinat* hesita* dither* overthink* delay* 犹豫 优柔",
        _pull(e=25): "outgoing talkative chatty chatter* gregarious sociable boisterous loud loudly gossip* "
        "extrover* uninhibited exuberant theatrical bavard* 外向 健谈 活泼 开朗",
        _pull(
            e=15, a=8, n=-10
        ): "cheer* jovial jolly merry laugh* jokes optimis* enthusias* energetic lively charm* joyeu* 乐观",
        _pull(e=18, a=-10, n=-18): "bold* brash* brazen* swagger* fearless* daring boast* brag* audac* cocky "
        "swashbuckl* 大胆 豪爽 无畏",
        _pull(
            e=12, a=-15, n=-5
        ): "forceful dominant domineer* commanding bossy influential bellow* shout* 霸道",
        _pull(c=-8, e=10, a=-18, n=-10): "pirate* bandit* brigand* outlaw* raider* mercenar* brawl* thug* "
        "smuggler* warlord* barbarian* buccaneer* 海盗 土匪",
        _pull(
            e=-25
        ): "quiet* reserved introver* solitar* loner reclus* withdrawn taciturn silent* terse aloof "
        "inhibited secretive discret* 内向 沉默 寡言 孤僻",
        _pull(e=-10, c=8): "serious stern* solemn grave austere formal 严肃",
        _pull(e=-22, a=8, n=22): "timid* shy shyly meek* bashful coward* mousy stammer* stutter* flinch* "
        "cower* mumbl* craintif craintive 胆小 害羞 怯 懦弱",
        _pull(
            a=25
        ): "kind kindly kindness gentle* warm* caring compassion* generous* tender* friendly nurtur* "
        "empath* forgiving helpful gentil* doux douce 善良 温柔 仁",
        _pull(a=18): "trusting trusts naive gullible polite* courteous humble modest docile obedient apolog* "
        "pleaser submissive 天真 顺从 谦",
        _pull(a=-25): "cruel* ruthless* callous* selfish* greed* spiteful vicious* hostile bully bullies "
        "manipulat* vengeful vindictive merciless egoiste 残忍 自私 冷酷 贪",
        _pull(a=-20): "arrogan* haughty proud pride* vain vanity contempt* condescend* scorn* snob* orgueil* "
        "fier fiere fierte 傲 清高",
        _pull(a=-16): "gruff grouch* grump* rude* blunt* stubborn* cynic* sarcas* bitter* grizzled cold "
        "grudge* caustic tetu* 固执 刻薄 尖刻",
        _pull(a=-15, n=12): "suspicio* distrust* mistrust* paranoi* jealous* envious resent* mefian* jalou* "
        "多疑 猜疑 嫉妒",
        _pull(
            a=-20, n=12
        ): "temper tempered hothead* irritab* aggress* violent* quarrel* belliger* impatien* "
        "coler* 暴躁 易怒",
        _pull(n=25): "anxi* nervous* worri* worry* fear fears fearful afraid panic* terrified fret* neurotic "
        "jumpy insecur* trembl* fidget* inquiet* peur 焦虑 紧张 胆怯 怕",
        _pull(n=20): "sensitiv* touchy moody volatile fragile weep* cries tears restless susceptib* "
        "敏感 多愁 善感 脆弱 哭 泪",
        _pull(e=-10, n=20): "melanchol* brood* haunt* depress* gloom* torment* guilt* lonel* despair* "
        "pessimis* 忧郁 悲观 自卑",
        _pull(n=15): "stress* doubt* worst disaster* catastroph* doom* mistake* blames",
        _pull(c=8, e=-6, n=8): "cautious* careful* wary prudent* 谨慎 小心",
        _pull(n=-25): "calm* unflappable stoic* serene* steady composed placid patient unshak* imperturb* "
        "relaxed easy easygoing 冷静 沉稳 淡定 从容",
        _pull(e=8, n=-20): "confiden* assured brave* courag* overconfiden* 自信 勇敢",
    }
)

LEANINGS = Lexicon(
    {
        Distortion.CATASTROPHIZING: "worst disaster* catastroph* doom* panic* ruin* wreck* "
        "pessimis* paranoi* anxi* worri* worry* pire 悲观 灾",
        Distortion.BLACK_AND_WHITE: "grudge* unforgiving enemy enemies absolut* fanatic* zealot* vengeful "
        "betray* judgmental either rancun* 极端 记仇 偏激",
        Distortion.PERSONALIZATION: "blame* blaming fault guilt* apolog* slight slights touchy "
        "personally susceptib* coupable 自责 多心 自卑",
        Distortion.EMOTIONAL_REASONING: "impuls* moody jealous* feelings emotion* melanchol* sensitiv* "
        "superstitio* jalou* 敏感 多愁",
        Distortion.SHOULD_THINKING: "perfectionis* rigid* duty rules should ought standards pedant* "
        "inflexib* devoir 完美 刻板",
    }
)

WANTS = Lexicon(
    {
        MaslowLevel.PHYSIOLOGICAL: "starv* 温饱",
        MaslowLevel.SAFETY: "safe safety surviv* escape* flee hide debt* protect* secur* keep "
        "shelter survivre securite 安全 活下 保住",
        MaslowLevel.BELONGING: "love loved friend* belong* family home marry accept* liked reunit* "
        "amour aime* 爱 归属 知己",
        MaslowLevel.ESTEEM: "respect* recogni* prove fame famous glory honour* honor* reputation win power "
        "rich* feared promot* rise avenge revenge status admir* gloire "
        "ambiti* 尊 名声 复仇",
        MaslowLevel.SELF_ACTUALIZATION: "create discover* understand* truth master* meaning wisdom "
        "enlighten* knowledge verite 真理 悟",
    }
)

HARDSHIPS = Lexicon(
    {
        MaslowLevel.PHYSIOLOGICAL: "starv* famished dehydrated parched freezing dying affame* 饥饿 挨饿 垂死",
        MaslowLevel.SAFETY: "hunted wounded bleeding homeless imprisoned captive traque* 重伤 逃亡",
    }
)
