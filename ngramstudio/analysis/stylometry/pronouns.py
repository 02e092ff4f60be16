"""Personal, possessive and reflexive pronouns, which follow the narrator more than the author.

Forms that are more often an article or a negation, like French "la" or Polish "nie", are not here.
"""

from typing import NamedTuple


class PronounList(NamedTuple):
    language: str
    words: frozenset[str]


def _forms(plain: str, stems: str = "", endings: str = "") -> frozenset[str]:
    """The `plain` words, and each stem with each ending."""
    inflected = (stem + ending for stem in stems.split() for ending in endings.split())
    return frozenset((*plain.split(), *inflected))


PRONOUNS = {
    "nl": PronounList(
        "Dutch",
        _forms(
            "ik me mij mijn jij je jou jouw u uw gij ge hij hem zij ze haar wij we ons onze jullie "
            "hen hun zich mezelf mijzelf jezelf uzelf zichzelf onszelf"
        ),
    ),
    "en": PronounList(
        "English",
        _forms(
            "i me my mine myself you your yours yourself yourselves thou thee thy thine thyself ye "
            "he him his himself she her hers herself we us our ours ourselves "
            "they them their theirs themselves",
            "i you he she we they",
            "'m 's 're 've 'd 'll",
        ),
    ),
    "fr": PronounList(
        "French",
        _forms(
            "je me moi tu te toi il elle lui se soi nous vous ils elles eux leur leurs "
            "mon ma mes ton ta tes son sa ses notre nos votre vos j'ai j'avais j'étais",
            "qu' s' lorsqu'",
            "il ils elle elles",
        ),
    ),
    "de": PronounList(
        "German",
        _forms(
            "ich mich mir du dich dir er ihn ihm sie wir uns ihr euch ihnen sich "
            "mein dein sein unser euer",
            "mein dein sein ihr unser unsr eur",
            "e em en er es",
        ),
    ),
    "it": PronounList(
        "Italian",
        _forms(
            "io me mi tu te ti egli ella lui lei noi ci voi vi loro sé miei tuoi suoi "
            "nostri vostri essi",
            "mi tu su nostr vostr ess",
            "o a e",
        ),
    ),
    "la": PronounList(
        "Latin",
        _forms(
            "ego me mihi tu te tibi nos nobis vos vobis se sibi meus tuus suus noster vester "
            "is ea id eius ei eum eam eo eae eorum earum eis eos eas",
            "me tu su nostr vestr",
            "a um i ae o am orum arum is os as",
        ),
    ),
    "pl": PronounList(
        "Polish",
        _forms(
            "ja mnie mi mną ty ciebie cię tobie ci tobą on ona ono oni one jego go niego jemu mu "
            "niemu nim jej niej ją nią je ich nich im nimi my nas nam nami wy was wam wami "
            "siebie sobie sobą mój twój swój moi twoi swoi moim twoim swoim moich twoich swoich "
            "moimi twoimi swoimi nasz wasz nasi wasi naszym waszym naszych waszych naszymi waszymi",
            "moj twoj swoj tw sw nasz wasz",
            "a ą e ego ej emu",
        ),
    ),
    "pt": PronounList(
        "Portuguese",
        _forms(
            "eu me mim comigo tu te ti contigo você vocês ele ela eles elas lhe lhes nós vós vos "
            "si dele dela deles delas meu meus teu teus seu seus nosso nossos vosso vossos",
            "minh tu su noss voss",
            "a as",
        ),
    ),
    "ru": PronounList(
        "Russian",
        _forms(
            "я меня мне мной мною ты тебя тебе тобой тобою он она оно они его него ему нему им ним "
            "нём нем её ее неё нее ей ней ею нею их них ими ними мы нас нам нами вы вас вам вами "
            "себя себе собой собою наш ваш наша ваша нашу вашу",
            "мо тво сво наш ваш",
            "й я ё е и ю его ей ему ем ём им их ими",
        ),
    ),
    "es": PronounList(
        "Spanish",
        _forms(
            "yo me mí conmigo tú te ti contigo él ella ellos ellas le les se consigo nos os "
            "usted ustedes mi mis tu tus su sus",
            "mí tuy suy nuestr vuestr nosotr vosotr",
            "o a os as",
        ),
    ),
}
