import sys
import unicodedata

import pandas as pd
import pytest

from auctor.languages import detect_language
from auctor.text.preparation import Preparation

# Model-written. Each language with a pack, and its neighbours.
TEXTS = {
    "en": "When we came back from the market it was already dark, and nobody in the house knew where the key was.",
    "nl": "Toen we van de markt terugkwamen was het al donker, en niemand in het huis wist waar de sleutel was.",
    "ro": "Când ne-am întors de la piață era deja întuneric și nimeni din casă nu știa unde este cheia de la ușă.",
    "it": "Quando siamo tornati dal mercato era già buio, e nessuno in casa sapeva dove fosse la chiave della porta.",
    "es": "Cuando volvimos del mercado ya era de noche, y nadie en la casa sabía dónde estaba la llave de la puerta.",
    "tr": "Pazardan döndüğümüzde hava çoktan kararmıştı ve evde hiç kimse şu anahtarın nerede olduğunu bilmiyordu.",
    "sl": "Ko smo se vrnili s tržnice, je bila že tema in nihče v hiši ni vedel, kje je ključ, ki ga je oče pustil.",
    "sk": "Keď sme sa vrátili z trhu, bola už tma a nikto v dome nevedel, kde je kľúč, ktorý tam otec ráno nechal.",
    "hr": "Kad smo se vratili s tržnice, već je bio mrak i nitko u kući nije znao gdje je ključ koji je otac ostavio.",
    "uk": "Коли ми повернулися з ринку, було вже темно, і ніхто в хаті не пам'ятав, де лежить ключ від її дверей.",
    "ru": "Когда мы вернулись с рынка, было уже темно, и никто в доме не знал, где лежит ключ от этой старой двери.",
    "bg": "Когато се върнахме от пазара, вече беше тъмно и никой в къщата не знаеше къде е ключът от старата врата.",
    "zh": "我们从市场回来的时候天已经黑了，家里没有人知道钥匙在哪里。",
}


@pytest.mark.parametrize("copies", [1, 50])
@pytest.mark.parametrize("code", TEXTS)
def test_no_language_is_taken_for_its_neighbour(code, copies):
    assert detect_language([TEXTS[code]] * copies) == code


@pytest.mark.parametrize("code", TEXTS)
def test_how_the_texts_were_saved_makes_no_difference(code):
    saved = TEXTS[code].translate(str.maketrans("șțі' ", "şţi’\xa0"))
    assert Preparation().fit(["\ufeff" + "\xad".join(unicodedata.normalize("NFD", saved))]).language == code


@pytest.mark.parametrize("texts", [[], [""], ["12 + 3", " "]])
def test_no_letters_no_language(texts):
    assert detect_language(texts) == "und"


@pytest.mark.parametrize("name", ["en-news", "ro-novels", "sl-novels", "sl-speeches", "uk-essays", "uk-novels"])
def test_a_language_with_a_pack_needs_no_model(real_data, name, monkeypatch):
    monkeypatch.setitem(sys.modules, "py3langid", None)
    assert detect_language(pd.read_parquet(real_data / name / "known.parquet").text.tolist()) == name[:2]


def test_a_mixture_gets_the_language_of_its_larger_part():
    assert detect_language([TEXTS["sl"]] * 60 + [TEXTS["uk"]] * 25 + [TEXTS["ro"]] * 15) == "sl"
