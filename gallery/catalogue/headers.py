"""Recognise the usual names of columns.

A header must be a listed name, give or take harmless words such as "object" or "dc". Nothing is matched
by resemblance, because a recognised column is published: "Donor name" and "Date acquired" stay unknown.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from gallery.catalogue.fields import Field
from gallery.catalogue.files import PICTURE_NAME
from gallery.catalogue.rows import MAX_COLUMNS
from gallery.catalogue.text import fold, one_line

# Names are written without spaces or accents. Plurals in -s are implied.
PLACE_PARTS = "city town village ort stadt ville stad ciudad citta country land pay pais paese"
NUMBERS = "number nummer numero code"
REGIONS = "state county province region"
CAPTIONS = "caption legende bildunterschrift bijschrift didascalia piedefoto bildtext"
# "Yes" in these columns hides an item.
HIDING = (
    "private hidden hide restricted confidential suppress suppressed unpublished closed draft withheld "
    "donotpublish notpublic nonpublic notforpublication staffonly internal internalonly privacy "
    "privat prive privado privato riservato gesperrt vertraulich intern confidentiel verborgen dold"
)
RESTRICTIONS = "restriction accessrestriction restrictionsonaccess"

# For each field, groups of names from the most telling to the least.
_NAMES: dict[Field, tuple[str, ...]] = {
    Field.FILE: (
        "file filename filepath imagefile imagefilename imagename imagepath photofile picturefile scanfile "
        "digitalfile digitalobjectpath datei dateiname bilddatei fichier nomdefichier nomdufichier bestand "
        "bestandsnaam nombredearchivo nombredelarchivo fichero nomefile fil filnamn filnavn bildfil",
        "image picture photo photograph scan img path imageurl mediaurl fileurl digitalobjecturi front back "
        "recto verso objectlocation bild billede bilde afbeelding foto imagen immagine archivo",
    ),
    Field.IDENTIFIER: (
        "inventorynumber inventory invnumber inv accessionnumber accnumber objectnumber referencecode "
        "referencenumber refnumber shelfmark callnumber classmark museumnumber registrationnumber "
        "inventarnummer inventarnumber inventarienummer inventarisnummer objectnummer objektnummer signatur "
        "numerodinventaire numeroinventaire ndinventaire numberdinventaire cote numerodeinventario "
        "numerodiinventario numerodinventario numeroinventario inventario signatura segnatura museumsnummer",
        "identifier cataloguenumber catalognumber catnumber reference ref unitid idnumber accession "
        "identifiant identificador identificativo identificatie identifikator kennung referencia",
        f"id uid uuid pid recordid recordnumber legacyid {NUMBERS}",
    ),
    Field.PARENT: ("parent parentid parentidentifier parentreference parentnumber pageof",),
    Field.TITLE: (
        "title unittitle titel titre titulo titolo tittel objekttitel",
        f"{CAPTIONS} headline",
        "name",
    ),
    Field.CREATORS: (
        "creator artist maker creatorname artistname makername nameofcreator artistmaker artistdisplayname "
        "eventactor kunstler kunstlerin urheber hersteller artiste createur kunstenaar "
        "vervaardiger artista creador konstnar kunstner upphovsman upphovsperson",
        "photographer author painter illustrator engraver designer architect autor auteur autore "
        "fotograf photographe fotograaf fotografo forfattare forfatter",
    ),
    Field.DATE: (
        "datetext displaydate datedisplay datecreated creationdate dateofcreation datemade productiondate "
        "dateofproduction datetaken dating unitdate eventdate datierung entstehungszeit entstehungsdatum "
        "datation datedecreation datering datacion datazione",
        "date dated datum fecha",
        "year yearcreated yearmade creationyear productionyear jahr entstehungsjahr annee jaar jaartal ano "
        "anno ar artal arstal",
        "created issued dateissued publicationdate data period",
    ),
    Field.DATE_EARLIEST: (
        "earliest earliestyear earliestdate dateearliest yearearliest begindate datebegin startdate "
        "datestart startyear yearstart beginyear datefrom fromdate yearfrom fromyear eventstartdate "
        "notbefore datierungvon jahrvon datededebut",
    ),
    Field.DATE_LATEST: (
        "latest latestyear latestdate datelatest yearlatest enddate dateend endyear yearend dateto todate "
        "yearto toyear eventenddate notafter datierungbis jahrbis datedefin",
    ),
    Field.DESCRIPTION: (
        "description desc briefdescription longdescription publicdescription scopeandcontent scopecontent "
        "beschreibung objektbeschreibung beschrijving omschrijving descripcion descrizione descricao "
        "beskrivning beskrivelse",
        "abstract summary shortdescription labeltext resume resumen",
    ),
    Field.SUBJECTS: (
        "subject keyword tag topic theme subjectterm subjectheading subjectaccesspoint iconography "
        "schlagwort schlagworte schlagworter stichworte stichworter thema sujet motcle motscle motsclef "
        "onderwerp onderwerpen trefwoord trefwoorden tema materia palabrasclave soggetto soggetti "
        "parolechiave amne amnesord nyckelord emne emneord nogleord nokkelord motiv",
    ),
    Field.MEDIUM: (
        "medium material technique mediumandsupport materialsandtechnique materialandtechnique process "
        "materialtechnique formatmedium technik materialtechnik materialundtechnik materiau materiaux "
        "materiaal techniek tecnica materiale materiali teknik teknikk",
        "support physicaldescription",
        "format",
    ),
    Field.DIMENSIONS: (
        "dimension measurement size masse abmessungen grosse afmeting afmetingen dimensione dimensioni "
        "medida misure mesure matt mal storlek",
        "extent formatextent extentandmedium",
    ),
    Field.OBJECT_TYPE: (
        "objecttype objectname worktype typeofobject objekttyp objektart objektbezeichnung typedobjet "
        "denomination objectnaam tipodeobjeto foremalstyp sakord",
        "type classification genre resourceclass typ gattung soort tipo tipologia",
        "resourcetype",
    ),
    Field.PLACE: (
        "place placename placemade placecreated placeoforigin placeofcreation placeofproduction "
        "productionplace creationplace placedepicted placetaken placeaccesspoint geographiclocation "
        "spatial coveragespatial spatialcoverage entstehungsort herstellungsort aufnahmeort lieu "
        "lieudecreation plaats lugar luogo plats sted",
        f"{PLACE_PARTS} {REGIONS}",
        "coverage",
    ),
    Field.CREDIT_LINE: (
        "creditline credit acknowledgement acknowledgment courtesy bildnachweis mentionobligatoire credito "
        "crediti",
    ),
    Field.RIGHTS: (
        "right rightsstatement copyright copyrightnotice copyrightstatus license licence "
        "rightsandreproduction conditionsgoverningreproduction reproductionconditions rechte lizenz "
        "urheberrecht droit rechten licentie auteursrecht derecho licencia diritti licenza rattigheter "
        "rettigheder rettigheter licens lisens",
    ),
    Field.CATEGORY: (
        "category categories subcategory kategorie categorie categoria kategori",
        "collection collectionname sammlung collectie coleccion collezione samling",
        "series serie subseries seriestitle album",
    ),
    Field.VISIBILITY: (
        "visibility public visible publish publiclyvisible publicaccess publicationstatus "
        "visibletopublic showtopublic opentopublic oktopublish visibleonline visibleonwebsite publicview "
        "publicprivate sichtbarkeit sichtbar offentlich oeffentlich visibilite publique openbaar "
        f"zichtbaar zichtbaarheid publiek visibilidad publico visibilita pubblico offentlig publik {HIDING}",
        "published online show showonline showonwebsite publishonline publishtoweb web website access status "
        "accessright accesslevel accessstatus accesscondition conditionsgoverningaccess zugang acces toegang "
        f"acceso accesso veroffentlicht publie gepubliceerd publicado pubblicato publicerad {RESTRICTIONS}",
    ),
    Field.EMBARGO: (
        "embargo embargoed embargountil embargoeduntil embargodate embargoend embargoenddate embargoliftdate "
        "embargoreleasedate closeduntil restricteduntil privateuntil publishafter publishfrom publicfrom "
        "sperrfrist gesperrtbis embargotot",
    ),
    Field.NOTICE: (
        "notice contentnotice contentwarning contentadvisory culturalnotice sensitivitynotice sensitive "
        "sensitivecontent culturallysensitive triggerwarning warning advisory warnhinweis avertissement",
    ),
}
_KNOWN = {
    name: (field, rank)
    for field, groups in _NAMES.items()
    for rank, group in enumerate(groups)
    for name in group.split()
}

_NAMESPACE = re.compile(
    r"^(?:dublin ?core|item type metadata|dcterms|dct|dc|schema|isadg?|iptc|xmp|vra|lido|edm)\s*[:._ -]\s*"
    r"|^\d+(?:\.\d+)+\.?\s*",
    re.I,
)
_LANGUAGES = "en|eng|english|de|german|fr|french|nl|dutch|es|spanish|it|italian|sv|swedish|da|nb|pt|cy"
_ENDING = re.compile(
    rf"(?: (?:\d+|s|cm|mm|inches|y n|yes no|yyyy(?: mm dd)?|(?:{_LANGUAGES})(?: us| gb)?))+$"
)
_QUALIFIER = (
    "object|item|artwork|work|image|photo|picture|main|primary|preferred|display|full|original|"
    "unique|local|real|exact|actual|approximate|is"
)
_QUALIFIED = re.compile(rf"(?:{_QUALIFIER})(.+)")
_NOT_A_FIELD = re.compile(r"(?:image|photo|picture)(?:size|format|type|dimensions?)|references")


class Name(NamedTuple):
    """A recognised header. Columns with the same `key` repeat each other; rank 0 is the most telling."""

    field: Field
    key: str
    rank: int

    def among(self, names: str) -> bool:
        return self.key in names.split()


def header_words(header: str) -> str:
    """A header in plain words: "dc.inventoryNumber_2" gives "inventory number 2"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", _NAMESPACE.sub("", one_line(header)))
    return " ".join(re.findall(r"[^\W_]+", fold(spaced).replace("#", " number")))


@lru_cache(maxsize=4096)
def simplify(header: str) -> str:
    """The letters that a header shares with its repeats: "Inventory No. 2" gives "inventorynumber"."""
    return re.sub(r"\b(?:no|nr|num)\b", "number", _ENDING.sub("", header_words(header))).replace(" ", "")


def recognise(header: str) -> Name | None:
    """The field that a header names, if any."""
    key = simplify(header[:100])
    if _NOT_A_FIELD.fullmatch(key):
        return None
    while True:
        for spelling in (key, key.removesuffix("s")):
            if spelling in _KNOWN:
                field, rank = _KNOWN[spelling]
                return Name(field, spelling, rank)
        if not (qualified := _QUALIFIED.fullmatch(key)):
            return None
        key = qualified[1]


def count_fields(cells: list[str]) -> int:
    """How many different fields a row names, or 0 if a picture's name shows it to be a record."""
    if any(PICTURE_NAME.search(cell.strip()) for cell in cells):
        return 0
    return len({name.field for cell in cells[:MAX_COLUMNS] if (name := recognise(cell))})
