"""Made-up names for the opposition's pilots."""

from collections.abc import Collection, Iterator
from itertools import count, product
from random import Random

_GIVEN = """
    Adaeze Anouk Arvid Bashir Benedek Calla Cato Dagny Darius Eleni Emeka Farida Fintan Greta Gustavo Hana
    Hollis Idris Ilse Jarek Jun Kalinda Kenji Leif Lucinda Mateo Mirela Nadia Nikhil Odile Osei Paloma Piet
    Quentin Radka Rafiq Sanna Sefu Talia Tomas Ulla Umberto Vesna Viggo Wanjiru Wen Ximena Yara Yusuf Zofia
"""
_FAMILY = """
    Abernay Achterberg Balogun Brandvold Castellane Chaudry Delacorte Drozd Eskeland Esparza Falkenrath
    Fujimoro Garrow Gwerin Halloran Hruska Ibarrola Iwasaki Jessop Jovanek Kestrin Kovalik Lindqvist Lomax
    Maddern Mbeki Nakagawa Novosel Okonjo Orlovsky Pellerin Prakash Quill Quiroga Rasko Rourke Sandoz Szalai
    Tamura Thackeray Ulvane Uzun Valcourt Voskuil Whitlock Wojnar Yarrow Yeoh Zabala Zeller
"""


def made_up_names(random: Random, *, taken: Collection[str]) -> Iterator[str]:
    """Without end, and none twice. The first fifty share no given name and no family name."""
    given, family = (random.sample(names, len(names)) for names in (_GIVEN.split(), _FAMILY.split()))
    for lap in count(1):
        for shift, place in product(range(len(family)), range(len(given))):
            name = f"{given[place]} {family[(place + shift) % len(family)]}{f' {lap}' if lap > 1 else ''}"
            if name not in taken:
                yield name
