"""Translate the wording of a date into a small vocabulary, whatever its language.

"2. Hälfte 19. Jh." becomes `2th half 19th century`, and "vers le 3 mai 1850" becomes `circa 1850`.
"""

import re

from gallery.catalogue.text import fold

_MONTH_NAMES = (
    "january jan januar januari janvier janv enero ene gennaio janner",
    "february feb febr februar februari fevrier fevr fev febrero febbraio",
    "march mar marz maerz mars maart mrt marzo marts",
    "april apr avril avr abril abr aprile",
    "may mai mei mayo maggio maj",
    "june jun juni juin junio giugno",
    "july jul juli juillet juil julio luglio",
    "august aug aout augustus agosto augusti",
    "september sep sept septembre septiembre settembre",
    "october oct oktober okt octobre octubre ottobre",
    "november nov novembre noviembre",
    "december dec dezember dez decembre diciembre dic dicembre desember",
)
MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, start=1) for name in names.split()}

_ORDINALS = (
    "first premier premiere erste erstes ersten eerste primer primera primero primo prima forsta forste",
    "second seconde deuxieme zweite zweites zweiten tweede segundo segunda secondo seconda andra anden andre",
    "third troisieme dritte drittes derde tercer terzo tredje tiers drittel tercio",
    "fourth quatrieme vierte viertes vierde fjarde fjerde",
    *[
        "fifth",
        "sixth",
        "seventh",
        "eighth",
        "ninth",
        "tenth",
        "eleventh",
        "twelfth",
        "thirteenth",
        "fourteenth",
        "fifteenth",
    ],
    *["sixteenth", "seventeenth", "eighteenth", "nineteenth", "twentieth", "twentyfirst"],
)
_ITALIAN_CENTURIES = "duecento trecento quattrocento cinquecento seicento settecento ottocento novecento"
_SYNONYMS = {
    "circa": "circa c ca cca cir circ about around approx approximately abt um gegen etwa vers env environ "
    "omstreeks rond ongeveer hacia h aprox alrededor intorno verso omkring omkr cirka ~",
    "before": "before bef pre ante by until till vor avant voor antes anterior fore innan <",
    "after": "after aft post since nach seit ab apres depuis na vanaf despues posterior dopo efter etter >",
    "bc": "bc bce",
    "ad": "ad ce",
    "century": "century centuries cent cen jahrhundert jahrhunderts jh jhd jhdt jhs siecle siecles eeuw siglo "
    "siglos secolo secoli sec arhundrade arhundradet arhundrede arhundre arh",
    "millennium": "millennium jahrtausend millenaire milenio millennio",
    "s": "s er ern erne ies tal talet talets tallet tallets annees jaren anos anni decada",
    "early": "early beginning start anfang fruhes fruhe fruhen debut begin vroeg vroege principios comienzos "
    "inicios inizio inizi primi borjan tidigt begyndelsen begynnelsen tidlig",
    "mid": "mid middle mitte milieu midden mediados mitten mitt midten",
    "late": "late end ende spates spate spaten fin eind einde laat finales fines fine slutet slut sent "
    "slutningen slutten",
    "half": "half halfte moitie helft mitad meta halft halften halvdel",
    "quarter": "quarter viertel quart kwart cuarto quarto fjardedel",
    "last": "last latter letztes letzte dernier derniere laatste ultimo ultima sista senare sidste siste",
    "-": "- to through bis a au al tot til hasta",
    "/": "/ or and & oder und ou et en y o e eller och og",
    ",": "negative print cast copy edition original postmark made built drawn taken written later gedruckt "
    "abzug tirage",
    "": "the of in on between from probably possibly perhaps prob likely presumably year date dated undated "
    "copyright zwischen von des im wohl vermutlich jahre entre de du le la les d l tussen van het del el los "
    "tra fra il dal dell della di nel mellan mellem mellom fran av af pa ar anno ano",
}
_WORDS = (
    {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()}
    | {word: f"{number}th" for number, words in enumerate(_ORDINALS, start=1) for word in words.split()}
    | {word: f"{number}th century" for number, word in enumerate(_ITALIAN_CENTURIES.split(), start=13)}
)

_UNDATED = re.compile(
    r"nd|sd|od|oj|sf|sa|zj|zd|ua|ud|na|0*|[xu]{4}|null|none|undated|nodate|notdated|notknown|unk|"
    r"(?:date)?(?:unknown|uncertain|inconnue)|unknowndate|undatiert|ohne(?:datum|jahr)|unbekannt|sansdate|"
    r"nondatee?|inconnu|ongedateerd|zonder(?:datum|jaar)|onbekend|sinfecha|(?:fecha)?desconocid[ao]|"
    r"senzadata|nondatat[ao]|sconosciut[ao]|odaterad|odaterat|udateret|udatert|u[td][ae]n(?:ar|dato|datum)|"
    r"okand|okant|ukendt|ukjent"
)
_MONTH = "|".join(MONTHS)
_SEASON = (
    "spring|summer|autumn|fall|winter|christmas|easter|fruhjahr|fruhling|sommer|herbst|printemps|ete|automne|"
    "hiver|lente|zomer|herfst|primavera|verano|otono|invierno|estate|autunno|inverno|varen|sommaren|hosten|"
    "vintern|(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun"
)
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_MONTH_NUMBER = r"(?:1[0-2]|0?[1-9])"
_DAYS = rf"(?<!\d){_DAY}(?:st|nd|rd|th|er|\.)?(?: ?[-/] ?{_DAY}(?:st|nd|rd|th|\.)?)?(?!\d)"
_ROMAN = r"(?=[xvi])x{0,2}(?:ix|iv|v?i{0,3})"
TIME_OF_DAY = r"[t ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|[+-]\d\d:?\d\d))?"

# Applied in order, to folded text.
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        # Eras
        (r"(?<![a-z])(?:b\.? ?c\.?(?: ?e\.?)?|av(?:ant|\.)? ?j\.?-? ?c\.?|(?:v|voor|vor)\.? ?chr(?:istus|\.)?"
         r"|f\.? ?kr\.?|a\.? ?(?:de )?c\.?|v\. ?u\. ?z\.?)(?![a-z])", " bc "),
        (r"(?<![a-z])(?:a\. ?d\.?|c\. ?e\.?|apr?(?:es|\.)? ?j\.?-? ?c\.?|(?:n|na|nach)\.? ?chr(?:istus|\.)?"
         r"|e\.? ?kr\.?|d\.? ?c\.?)(?![a-z])", " ad "),
        # Numbers that are not years of ours: the Islamic calendar, dynasties, and parts of a set (".1-3")
        (r"\ba\.? ?h\.? ?\d+(?:-\d+)?/?|\b\d+(?:-\d+)? ?a\.? ?h\b\.?/?", ""),
        (r"\bdynasty \d\d?(?:-\d\d?)?\b|\b\d\d?(?:st|nd|rd|th) dynasty|(?<!\S)\.\d\d?(?:-\d\d?)? ", ","),
        # Days and months, in figures and then in words
        (TIME_OF_DAY, ""),
        (rf"\b(\d{{4}})([-/.: ])(?:{_MONTH_NUMBER}|00|xx)\2(?:{_DAY}|00|xx)\b", r"\1"),
        (rf"(?<![\d.])(?:{_DAY}\.?-)?(?:{_DAY}[-/. ] ?(?:{_MONTH_NUMBER}|{_ROMAN})|{_MONTH_NUMBER}[-/.]{_DAY})"
         r"[-/. ] ?(\d{4})\b", r"\1"),
        (rf"(?<![\d./-]){_MONTH_NUMBER}[-/.](\d{{4}})\b", r"\1"),
        (r"\b([12]\d{3})(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])\b", r"\1"),
        (rf"(?:{_DAYS}(?: of | de |[ /-])?(?:{_MONTH})\b\.?|\b(?:{_MONTH})\b\.?(?:[ /-]{_DAYS})?"
         rf"|\b(?:{_SEASON})\b)", "@"),
        (r"@(?:[ ,/-]|to|and|or|@)*(?=\d{3})", " "),
        (r"[/-]?@(?: ?[/-] ?@)*", " "),
        (r"^(\d{4})\.0$", r"\1"),
        (r"\b(\d\d?)[,. ](\d00)(?= +bc)", r"\1\2"),
        # Open ends
        (r"\b(?:or|and|oder|ou|of|o|eller) (?:later|after|spater|apres|plus tard|despues|dopo|senare)\b"
         r"|\bonwards?\b|\bno[t]? (?:before|earlier than)\b|(?<=\d{4}) ?(?:- ?present|/\.\.|\.\.|-)$", " after "),
        (r"\b(?:or|and|oder|ou|of|o|eller) (?:earlier|before|fruher|avant|eerder|antes|prima|tidigare)\b"
         r"|\bno[t]? (?:after|later than)\b|\bprior to\b|\bprima del(?= \d)|^\.\./?|^(?:bis|tot) ", " before "),
        (r"(?<![\w?.)] )(?<![\w?.~)-])-(\d+)\b", r"\1 bc "),
        # Unknown digits: 185-, 185?, 18xx
        (r"\b(1\d|20)(?:--|\?\?|xx|uu|\*\*|\.\.)(?!\w)", r" \g<1>00 s "),
        (r"\b(1\d\d|20\d)[-?xu*](?![\w ])", r" \g<1>0-\g<1>9 "),
        # Centuries and decades
        (rf"\b(?:s\.? ?(?={_ROMAN}\b)|c(?=[12]\d(?:th)?\b(?! +(?:bc|ad))))", "century "),
        (rf"\b({_ROMAN})(?:e|eme|o)?\b", lambda roman: f"{_from_roman(roman[1])}th"),
        (r"\b(\d\d?)(?:st|nd|rd|th|-?e|eme|ere|re|de|ste|:[ae]|o|a|°)(?![a-z])|\b(\d\d?)\.(?!\d)|\b(1)er\b",
         r"\1\2\3th "),
        (r"(?<=th) +[cs]\b(?!\.? ?\d)", " century"),
        (r"(?<=th) +-(?=cent)|(?<=\d)[-':](?=tal|er|s\b)", " "),
        (r"\btwenty-first\b", "twentyfirst"),
        (r"(?<=[a-z])-(?=cent)|(?<=mid)-(?!late)|(?<=early)-(?!mid)|(?<=late)-|(?<=pre)-|(?<=post)-", " "),
        (r"\.\.", "-"),
    ]
]  # fmt: skip
_TOKEN = re.compile(r"\d+th\b|\d+|[^\W\d]+|[-/&~<>]")
_OTHER_CALENDARS = {"ah", "bp", "be", "hijri", "not"}


def is_undated(text: str) -> bool:
    return _UNDATED.fullmatch(re.sub(r"[\W_]", "", fold(text))) is not None


def translate(text: str) -> list[str] | None:
    """The date's tokens, or None if a number stands beside a word that might change its meaning."""
    text = re.sub(r"[\[\]](?=\d\d?\b)|(?<=\d)\](?=\d)", "", fold(text))
    text = " ".join(re.sub(r"[‐-―−]", "-", text).split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    tokens: list[str] = []
    for clause in re.split(r"[,;:|()\[\]]", text):
        words = _TOKEN.findall(clause)
        meanings = [_meaning(word) for word in words]
        if None not in meanings:
            tokens += [*" ".join(filter(None, meanings)).split(), ","]
        elif re.search(r"\d", clause) or _OTHER_CALENDARS.intersection(words):
            return None
    return tokens


def _meaning(word: str) -> str | None:
    if word[0].isdigit():
        return word if word.isascii() else None
    # A participle such as "printed" or "reworked" brings in another date.
    return _WORDS.get(word, "," if len(word) > 5 and word.endswith("ed") else None)


def _from_roman(numeral: str) -> int:
    spelt_out = numeral.replace("ix", "viiii").replace("iv", "iiii")
    return 10 * spelt_out.count("x") + 5 * spelt_out.count("v") + spelt_out.count("i")
