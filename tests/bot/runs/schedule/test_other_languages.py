"""What is typed in Spanish is understood, whatever the person's own language."""

import pytest

from bot.runs.schedule.tempo_options import TempoOptions
from engine.errors import SettingsError
from engine.language.locales import Locale, using

SAME_MEANING = {
    "every": {
        "2 days": ["2 días", "2 DIAS", "2días", "cada dos días"],
        "90m": ["1 hora y 30 minutos", "1,5 h", "hora y media", "an hour and a half"],
        "30m": ["media hora"],
    },
    "min_open": {"0": ["nada", "Desactivado"]},
    "at": {
        "8pm": ["20 h", "8 de la tarde", "8 p. m.", "a las 20 horas", "8 de la noche"],
        "20:30": ["20h30", "8 y media de la tarde"],
        "20:12": ["8:12 de la noche"],
        "noon": ["mediodía", "al mediodia", "12 del mediodía", "12 del día"],
        "midnight": ["medianoche", "12 de la noche"],
        "0:30": ["12:30 de la noche"],
        "9am, 6pm": ["9 h y 18 h", "a las 9 de la mañana y a las 6 de la tarde"],
    },
    "quiet": {
        "10pm-8am": ["de 22 h a 8 h", "de 10 p. m. a 8 a. m.", "entre las 22 y las 8"],
        "off": ["nunca"],
    },
    "days": {
        "mon-fri": ["lunes a viernes", "de lunes a viernes", "lun-vie", "L-V", "entre semana"],
        "sat, sun": ["sábados y domingos", "los fines de semana", "sab-dom"],
        "all": ["todos los días"],
        "mon-sat": ["todos los días menos el domingo"],
        "mon-wed": ["l, m, x"],
        "tue": ["todos los martes"],
    },
    "quorum": {"3": ["3 votos"], "majority": ["mayoria"], "all": ["todos"]},
    "timezone": {"Europe/Madrid": ["España"], "America/New_York": ["Nueva York"]},
}


@pytest.mark.parametrize("option", SAME_MEANING)
def test_spanish_means_what_its_english_does(option):
    for english, spellings in SAME_MEANING[option].items():
        for typed in spellings:
            assert TempoOptions.read(**{option: typed}) == TempoOptions.read(**{option: english})


@using(Locale.of("es"))
def test_english_keeps_its_meaning_for_a_person_who_reads_spanish():
    assert TempoOptions.read(days="m-f").days == (0, 1, 2, 3, 4)


@pytest.mark.parametrize(
    ("option", "typed", "refusal"),
    [
        ("at", "a las 8", '¿"8" es 8 a. m. o 8 p. m.?'),
        ("at", "25 de la tarde", '"25 de la tarde" no es una hora clara'),
        ("at", "20 a 21", '"20 a 21" no es una hora clara'),
        ("days", "lunes a nunca", '"nunca" no es un día de la semana'),
        ("every", "2 semanas", "de 10 segundos a 7 días"),
    ],
)
def test_a_refusal_is_about_what_was_typed(option, typed, refusal):
    with using(Locale.of("es")), pytest.raises(SettingsError) as refused:
        TempoOptions.read(**{option: typed})
    assert refusal in str(refused.value)
