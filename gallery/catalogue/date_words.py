"""The words of dates in the main languages of western Europe, in lower case and without accents."""

import re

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
    "omstreeks rond ongeveer hacia h aprox alrededor intorno verso omkring omkr cirka ~ ±",
    "before": "before bef pre ante by until till vor avant voor antes anterior fore innan <",
    "after": "after aft post since nach seit ab apres depuis na vanaf despues posterior dopo efter etter >",
    "bc": "bc bce",
    "ad": "ad ce",
    "century": "century centuries cent cen jahrhundert jahrhunderts jh jhd jhdt jhs siecle siecles eeuw "
    "siglo siglos secolo secoli sec arhundrade arhundradet arhundrede arhundre arh",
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
    "abzug tirage signiert datiert signe gesigneerd gedateerd firmado firmato signerad daterad utford tryckt",
    "": "the of in on between from probably possibly perhaps prob likely presumably year date dated undated "
    "copyright zwischen von den des im wohl vermutlich 年 jahre entre de du le la les d l tussen van "
    "het del el los tra fra il dal dell della di nel mellan mellem mellom fran av af pa ar anno ano",
}
WORDS = (
    {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()}
    | {word: f"{number}th" for number, words in enumerate(_ORDINALS, start=1) for word in words.split()}
    | {word: f"{number}th century" for number, word in enumerate(_ITALIAN_CENTURIES.split(), start=13)}
)

UNDATED = re.compile(
    r"nd|sd|od|oj|sf|sa|zj|zd|ua|ud|na|0*|[xu]{4}|nan|null|none|undated|nodate|notdated|unk|unknowndate|"
    r"(?:date)?(?:unknown|notknown|uncertain|inconnue)|undatiert|ohne(?:datum|jahr)|unbekannt|sansdate|"
    r"nondatee?|inconnu|ongedateerd|zonder(?:datum|jaar)|onbekend|sinfecha|(?:fecha)?desconocid[ao]|"
    r"senzadata|nondatat[ao]|sconosciut[ao]|odaterad|odaterat|udateret|udatert|u[td][ae]n(?:ar|dato|datum)|"
    r"okand|okant|ukendt|ukjent"
)
SEASONS = (
    "spring|summer|autumn|fall|winter|christmas|easter|fruhjahr|fruhling|sommer|herbst|printemps|ete|automne|"
    "hiver|lente|zomer|herfst|primavera|verano|otono|invierno|estate|autunno|inverno|varen|sommaren|hosten|"
    "vintern|(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun"
)
