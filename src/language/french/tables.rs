//! The grammar of French. The rules for verbs have the columns of [`verbs`].

use super::elision::shape;
use super::verbs;
use crate::language::grammar::Gender::{Feminine, Masculine};
use crate::language::grammar::PartOfSpeech::{Adjective, Verb};
use crate::language::romance::{Changes, Tables};
use crate::language::{WordList, concord};

#[rustfmt::skip]
pub const TABLES: Tables = Tables {
    rules: &[
        "~ions fp", "~tés fp", "~ages mp", "~èmes mp", "~es fp", "~s mp", "~ux mp", "~s fp", "~x fp",
        "~tion f", "~sion f", "~xion f", "~aison f", "~té f", "~ée f", "~age m", "~ège m", "~isme m",
        "~ème m", "~amme m", "~mètre m", "~scope m", "~phone m", "~aire m", "~cle m", "~iste m", "~ble m",
        "~tre m", "~dre m", "~ède m", "~e f", "~ m", "~ f", "~cer v 2é 1 1 3çons 1nt 0a",
        "~ger v 2é 1 1 1ons 1nt 0a", "~er v 2é 1 1 2ons 1nt 0a", "~ir v 1 1t 1s 1ssons 1ssent 0a",
        "~re v 2u 2 2s 2ons 2ent 1a",
    ],
    masculine: WordList(""),
    feminine: WordList(""),
    plurals: [Changes("al:aux travail:travaux au:aux eu:eux s:s x:x z:z :s"), Changes("au:aux s:s x:x :s")],
    feminines: Changes("eau:elle eux:euse el:elle eil:eille en:enne on:onne if:ive er:ère teur:trice et:ète e:e :e"),
    adjective_endings: &[
        ("s", ""), ("x", ""), ("aux", "al"), ("e", ""), ("elle", "eau"), ("le", ""), ("ne", ""), ("ve", "f"),
        ("se", "x"), ("ère", "er"), ("rice", "eur"),
    ],
    ending_letters: "aelnsux",
    invariable: WordList(""),
    false_plurals: WordList("ès ss us ais ois ours mps rps ens colis permis avis devis repas cas pas bras dos fils pays poids"),
    contractions: &[
        "du/de_l' de_la/de_l' des des", "au/à_l' à_la/à_l' aux aux",
    ],
    determiners: &[
        "le/l' la/l' les les", "un une - -", "aucun aucune - -", "ce/cet cette ces ces",
        "mon ma/mon mes mes", "ton ta/ton tes tes", "son sa/son ses ses", "notre notre nos nos",
        "votre votre vos vos", "leur leur leurs leurs", "chaque chaque - -", "- - plusieurs plusieurs",
    ],
    predeterminers: &[
        "tout toute tous toutes", "un une - -", "aucun aucune - -", "chacun chacune - -",
        "- - certains certaines", "quel quelle quels quelles", "lequel laquelle lesquels lesquelles",
    ],
    adjectives_before: &[
        "beau/bel belle beaux belles", "bon bonne bons bonnes", "court courte courts courtes",
        "dernier dernière derniers dernières", "double double doubles doubles",
        "faible faible faibles faibles", "faux fausse faux fausses", "grand grande grands grandes",
        "gros grosse gros grosses", "haut haute hauts hautes", "jeune jeune jeunes jeunes",
        "long longue longs longues", "mauvais mauvaise mauvais mauvaises",
        "meilleur meilleure meilleurs meilleures", "nouveau/nouvel nouvelle nouveaux nouvelles",
        "petit petite petits petites", "premier première premiers premières",
        "tel telle tels telles", "vieux/vieil vieille vieux vieilles",
    ],
    elisions: WordList("de/d' que/qu'"),
    shape: |phrase, _| shape(phrase),
    agreement: concord::Tables {
        adjective_endings: &[
            "~teur ~trice ~teurs ~trices", "~eur ~euse ~eurs ~euses", "~eux ~euse ~eux ~euses", "~al ~ale ~aux ~ales",
            "~el ~elle ~els ~elles", "~il ~ille ~ils ~illes", "~en ~enne ~ens ~ennes", "~on ~onne ~ons ~onnes",
            "~er ~ère ~ers ~ères", "~et ~ète ~ets ~ètes", "~et ~ette ~ets ~ettes", "~f ~ve ~fs ~ves", "~c ~que ~cs ~ques",
            "~c ~che ~cs ~ches", "~s ~sse ~s ~sses", "~s ~se ~s ~ses", "~ ~e ~s ~es",
        ],
        participle_endings: &["~é ~ée ~és ~ées"],
        common_plurals: &[("s", "")],
        shortened: WordList(""),
        verb_endings: &[("e", "er"), ("t", "re")],
        personal_pronouns: &["s'il si_elle s'ils si_elles", "il elle ils elles", "lui elle eux elles"],
        object_pronouns: &["le/l' la/l' - -"],
        other_pronouns: &[
            "le_mien la_mienne miens miennes", "le_sien la_sienne siens siennes",
            "celui celle ceux celles", "lequel laquelle lesquels lesquelles",
            "auquel à_laquelle auxquels auxquelles", "duquel de_laquelle desquels desquelles",
        ],
        relative_pronouns: WordList("que qu' qui dont l' les"),
        copulas: WordList("est sont était étaient sera seront serait seraient soit soient fut furent être étant été reste \
             restent rester semble semblent paraît devient deviennent devenir demeure demeurent"),
        auxiliaries: WordList("a ai as avons avez ont avait avaient aura auront aurait auraient ait aient avoir ayant"),
        agrees_with_object: true,
        adverbs: WordList("~ement ~mment ~ément ~iment alors assez aussi bien déjà donc encore jamais mal moins non pas peu \
             plus si souvent toujours très trop"),
        conjunctions: WordList("et ou mais"),
        numerals: WordList("deux trois quatre cinq six sept huit neuf dix douze vingt cent mille quelques"),
    },
    pronouns: WordList("il elle ils elles lui eux en y qui que dont celui celle ceux celles lequel laquelle"),
    prepositions: WordList("à avec chez comme contre dans de d' en entre par pour sans sous sur vers"),
    links: &[
        WordList("de à avec contre dans en pour sur"),
        WordList("du au avec_le contre_le dans_le pour_le sur_le"),
        WordList("des aux avec_les contre_les dans_les pour_les sur_les"),
    ],
    function_words: WordList("et ou qui que ne se il elle ils est sont a ont non"),
    infinitives: WordList("er ir re"),
    is_reflexive: |verb| verbs::REFLEXIVE.iter().any(|pronoun| verb.starts_with(pronoun)),
    conjugate: verbs::paradigm,
    noun_stand_ins: &[
        (Masculine, ["system", "système", "systèmes"]), (Masculine, ["product", "produit", "produits"]),
        (Masculine, ["engine", "moteur", "moteurs"]), (Masculine, ["network", "réseau", "réseaux"]),
        (Masculine, ["tourism", "tourisme", ""]), (Masculine, ["sugar", "sucre", ""]),
        (Masculine, ["tool", "outil", "outils"]), (Masculine, ["element", "élément", "éléments"]),
        (Masculine, ["object", "objet", "objets"]), (Masculine, ["alcohol", "alcool", ""]),
        (Feminine, ["machine", "machine", "machines"]), (Feminine, ["method", "méthode", "méthodes"]),
        (Feminine, ["strategy", "stratégie", "stratégies"]), (Feminine, ["technology", "technologie", ""]),
        (Feminine, ["music", "musique", ""]), (Feminine, ["unit", "unité", "unités"]),
        (Feminine, ["factory", "usine", "usines"]), (Feminine, ["initiative", "initiative", "initiatives"]),
        (Feminine, ["energy", "énergie", ""]),
    ],
    other_stand_ins: &[
        (Verb, "verify", "vérifier"), (Verb, "modify", "modifier"), (Verb, "define", "définir"),
        (Verb, "install", "installer"), (Verb, "use", "utiliser"), (Verb, "establish", "établir"),
        (Verb, "concentrate", "se concentrer"), (Verb, "adapt", "s'adapter"),
        (Adjective, "normal", "normal"), (Adjective, "special", "spécial"), (Adjective, "small", "petit"),
    ],
};
