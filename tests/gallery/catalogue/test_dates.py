import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gallery.catalogue.dates import Years, read_date

seeded = settings(derandomize=True, deadline=None, max_examples=200)
years = st.integers(1000, 2090)

WORDINGS = {
    (
        1920,
        1920,
    ): "1920|[1920?]|1920?|?1920|1920.|1920.0|1,920|©1920|probably 1920|[19]20|spring 1920|early 1920|"
    "01/02/1920|2/28/1920|28.2.1920|1920-02-28|1920/02/28|1920-05|05/1920|19200228|1920-02-28T10:30:00Z|"
    "1920:02:28 10:30:00|28 February 1920|February 28th, 1920|Feb. 28, 1920|28-Feb-1920|1920 Feb 28|"
    "1920-Feb-28|3-5 May 1920|March–April 1920|1er mai 1920|3. März 1920|3 de mayo de 1920|12.IV.1920|"
    "n.d. [1920]|not dated (1920)|Paris, 1920|1920-00-00|Monday, 3 May 1920|den 3 maj 1920|1920-1920|"
    "3 and 4 May 1920|1920年|1920. 02. 28.|5/3/1920 4:00 PM|1920, May 3|May of 1920|1920-20",
    (1915, 1925): "ca. 1920|circa 1920|1920 circa|c.1920|c1920|C. 1920|?c.1920|c.?1920|[ca. 1920]|1920 (ca.)|"
    "about 1920|1920~|~1920|um 1920|vers 1920|v. 1920|omstreeks 1920|hacia 1920|1920 ca.|omkring 1920|"
    "c. May 1920|1920 c.|intorno al 1920|±1920|ca 1920",
    (1885, 1886): "1885–86|1885-6|1885/86|1885 - 1886|1885/1886|1885 to 1886|1885 or 1886|1885—1886|"
    "between 1885 and 1886|entre 1885 et 1886|zwischen 1885 und 1886|tra il 1885 e il 1886|1885..1886|"
    "1885-12-01/1886-01-31|Dec 1885 - Jan 1886|winter 1885-86|1885?-1886?|de 1885 à 1886|1885 -1886|"
    "1885-12/1886-01|1.12.1885-31.1.1886|1885 December 3-1886 January 4|1885- 86",
    (1898, 1902): "1898–02|1898-1902|1898/1902|1898-2",
    (1999, 1999): "1999-05|1999-12",
    (1870, 1895): "c. 1875–90|c. 1875–c. 1890|Between ca. 1875 and ca. 1890|1875-1890 circa",
    (1794, 1839): "1794–ca. 1834",
    (1850, 1920): "1850, printed 1920|1850 (printed 1920)|1850; 1920|negative 1850, print 1920|1920, 1850|"
    "1850, reworked 1919–20|.1-3 1850; .4 1920|1850 printed 1920|after 1850, before 1920|"
    "after 1850 - before 1920",
    (1920, 1929): "1920s|1920's|the 1920s|192-|192?|[192-?]|192x|192u|1920er|1920er Jahre|années 1920|"
    "jaren 1920|década de 1920|anni 1920|1920-talet|1920-tal|1920'erne|1920-tallet",
    (1920, 1939): "1920s-1930s|1920s–30s|1920s or 1930s",
    (1630, 1633): "early 1630s",
    (1636, 1639): "Late 1630s",
    (1800, 1899): "19th century|19th-century|19th c.|19th cent.|nineteenth century|C19|C19th|18--|18xx|1800s|"
    "19. Jh.|19. Jahrhundert|XIXe siècle|19e siècle|XIXème s.|19e eeuw|19de eeuw|siglo XIX|s. XIX|sec. XIX|"
    "XIX secolo|Ottocento|1800-talet|19. århundrede|[18--?]|19th C",
    (1800, 1833): "early 19th century|Anfang 19. Jh.|début du XIXe siècle|principios del siglo XIX",
    (1833, 1866): "mid-19th century|Mitte des 19. Jahrhunderts|1800-talets mitt|metà del XIX secolo",
    (1800, 1866): "early to mid 19th century|early-mid 19th century",
    (1800, 1849): "first half of the 19th century|1. Hälfte 19. Jh.|1ère moitié du XIXe siècle|"
    "19th century, first half|prima metà del XIX secolo|eerste helft 19e eeuw|1st half 19th c.",
    (1875, 1899): "last quarter of the 19th century|4. Viertel 19. Jh.|4e quart 19e siècle",
    (1850, 1874): "third quarter of the 19th century",
    (1866, 1933): "late 19th–early 20th century|late 19th or early 20th century",
    (1600, 1799): "17th-18th century|17th/18th centuries|siglos XVII-XVIII|17./18. Jh.",
    (-500, -500): "500 BC|500 B.C.|500 BCE|500 v. Chr.|500 av. J.-C.|500 a.C.|500 f.Kr.|-500|-0500|500BC",
    (-505, -445): "c. 500–450 BC|ca. 500-450 B.C.E.",
    (-500, -401): "5th century BC|Ve siècle av. J.-C.|5. Jh. v. Chr.",
    (-100, 99): "1st century BC–1st century AD",
    (-27, 14): "27 BC–AD 14|27 B.C.–14 A.D.|27 BCE-14 CE",
    (-1479, -1425): "Dynasty 18, 1479–1425 BC",
    (-10000, -10000): "10,000 BC",
    (-3000, -2001): "3rd millennium BC",
    (79, 79): "AD 79|79 CE|79 n. Chr.",
    (70, 80): "70-80",
    (709, 709): "709",
    (1615, 1868): "Edo period (1615–1868)",
    (1611, 1611): "A.H. 1020/A.D. 1611",
    (1870, None): "after 1870|nach 1870|après 1870|post-1870|1870 or later|1870-|not before 1870|1870/..|"
    "1870–present|efter 1870|después de 1870|from 1870|1870 onwards",
    (None, 1870): "before 1870|vor 1870|avant 1870|pre-1870|by 1870|1870 or earlier|../1870|före 1870|"
    "prima del 1870|antes de 1870|bis 1870",
    (1789, None): "1789, reprinted 1831 or later",
    (None, None): "|n.d.|undated|Date unknown|Unknown|?|s.d.|o. J.|sans date|odaterad|sin fecha|[n.d.]|0|N/A|"
    "date not known|0000-00-00",
}


@pytest.mark.parametrize(("expected", "wordings"), WORDINGS.items(), ids=map(str, WORDINGS))
def test_wordings(expected, wordings):
    found = {wording: read_date(wording) for wording in wordings.split("|")}
    assert {wording: years for wording, years in found.items() if years != expected} == {}


@pytest.mark.parametrize(
    "wording",
    [
        "Victorian",
        "Box 1920",
        "01/02/24",
        "Mar-20",
        "85",
        "'20s",
        "45123",
        "1920-1850",
        "9999",
        "1400 AH",
        "1400 (AH)",
        "5000 BP",
        "Meiji 12",
        "19th",
        "1925s",
        "acquired 1920",
        "1920-13-45",
        "Vancouver, B.C., 1920",
        "spring",
        "1920-19",
        "1920 12",
        "12-05",
    ],
)
def test_what_cannot_be_read_is_not_guessed(wording):
    assert read_date(wording) is None


@seeded
@given(years, st.integers(1, 9), st.sampled_from(["-", "–", " – ", "/", " to "]))
def test_a_shortened_range_equals_the_full_one(start, length, dash):
    end = start + length
    assert read_date(f"{start}{dash}{end}") == Years(start, end)
    if end % 100 > 12:
        assert read_date(f"{start}{dash}{end % 100}") == Years(start, end)


@seeded
@given(
    st.dates(dt.date(1000, 1, 1), dt.date(2090, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%A %d %b %Y"]),
)
def test_a_day_gives_its_year_in_any_spelling(day, spelling):
    assert read_date(day.strftime(spelling)) == Years(day.year, day.year)


PIECES = (
    "c. before after early late half 1st 3rd 19th century BC AD s - / , ( ) ? 0 5 86 500 1850 1920 May XIX"
)


@settings(seeded, max_examples=600)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES.split()), max_size=6).map(" ".join))
def test_any_text_gives_ordered_years_or_none(text):
    found = read_date(text)
    assert found is None or None in found or found.earliest <= found.latest
    assert read_date(f"  {text} ") == found
