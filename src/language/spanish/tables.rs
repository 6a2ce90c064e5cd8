//! The grammar of Spanish. Its endings show nearly all genders, so it has no lexicon.

use super::verbs::VERBS;
use crate::language::grammar::Gender::{self, Feminine, Masculine};
use crate::language::grammar::PartOfSpeech::{Adjective, Verb};
use crate::language::morphology::Shape;
use crate::language::romance::{Changes, Tables};
use crate::language::{WordList, concord};

#[rustfmt::skip]
pub const TABLES: Tables = Tables {
    rules: &[
        "~emas mp", "~amas mp", "~ciones fp", "~siones fp", "~xiones fp", "~dades fp", "~tades fp",
        "~tudes fp", "~as fp", "~s mp", "~s fp", "~ema m", "~grama m", "~oma m", "~ista m", "~ción f",
        "~sión f", "~xión f", "~stión f", "~nión f", "~gión f", "~dad f", "~tad f", "~tud f", "~umbre f",
        "~ie f", "~sis f", "~itis f", "~triz f", "~ez f", "~a f", "~ m", "~ f",
    ],
    masculine: WordList("análisis paréntesis énfasis chasis aroma clima cometa día idioma mapa planeta sofá tranvía pie juez \
         pez alias"),
    feminine: WordList("base calle carne cárcel clase clave coma cruz fase fe flor foto frase fuente gente imagen interfaz \
         labor lente ley llave luz mano moto muerte nave noche nube parte pared paz piel radio raíz razón red \
         sal salud sed sede señal suerte tarde torre variable constante voz web lista pista vista revista \
         entrevista conquista crema yema goma trama cola"),
    plurals: [PLURALS; 2],
    feminines: Changes("o:a és:esa án:ana erior:erior ayor:ayor enor:enor ejor:ejor peor:peor or:ora"),
    adjective_endings: &[
        ("s", ""), ("a", "o"), ("as", "o"), ("es", ""), ("ces", "z"), ("a", ""), ("as", ""), ("esa", "és"),
    ],
    ending_letters: "aeoscz",
    invariable: WordList("clave estándar web extra gratis raíz software hardware naranja rosa"),
    false_plurals: WordList("ás és ís ús is us ss alias atlas lunes"),
    contractions: &[
        "del de_la/del de_los de_las", "al a_la/al a_los a_las",
    ],
    determiners: &[
        "el la/el los las", "un una/un unos unas", "este esta estos estas", "ese esa esos esas",
        "aquel aquella aquellos aquellas", "nuestro nuestra nuestros nuestras", "mi mi mis mis",
        "tu tu tus tus", "su su sus sus", "ningún ninguna/ningún - -", "algún alguna/algún algunos algunas",
        "otro otra otros otras", "cuyo cuya cuyos cuyas", "mucho mucha muchos muchas",
        "cuánto cuánta cuántos cuántas", "- - varios varias", "cada cada - -", "cualquier cualquier - -",
    ],
    predeterminers: &[
        "todo toda todos todas", "- - ambos ambas", "uno una - -",
    ],
    adjectives_before: &[
        "buen buena buenos buenas", "mal mala malos malas", "nuevo nueva nuevos nuevas",
        "primer primera primeros primeras", "tercer tercera terceros terceras",
        "último última últimos últimas", "mismo misma mismos mismas", "próximo próxima próximos próximas",
    ],
    elisions: WordList(""),
    shape,
    agreement: concord::Tables {
        adjective_endings: &["~és ~esa ~eses ~esas", "~or ~ora ~ores ~oras", "~o ~a ~os ~as"],
        participle_endings: &["~ado ~ada ~ados ~adas", "~ido ~ida ~idos ~idas"],
        common_plurals: &[("s", ""), ("es", "")],
        shortened: WordList("buen mal primer tercer"),
        verb_endings: &[("a", "ar")],
        personal_pronouns: &["él ella ellos ellas"],
        object_pronouns: &["lo la los las"],
        other_pronouns: &["el_cual la_cual los_cuales las_cuales"],
        relative_pronouns: WordList("que cual cuales"),
        copulas: WordList("es son era eran fue fueron será serán sea sean ser siendo sido está están estaba estaban esté \
             estén estar queda quedan parece parecen"),
        auxiliaries: WordList("ha han he hemos había habían habrá haya hayan haber"),
        agrees_with_object: false,
        adverbs: WordList("~mente aún bien demasiado más mal menos muy no poco siempre también tan ya"),
        conjunctions: WordList("y e o u pero"),
        numerals: WordList("dos tres cuatro cinco seis siete ocho nueve diez"),
    },
    pronouns: WordList("él ella ellos ellas lo que cual cuales cuyo cuya"),
    prepositions: WordList("a ante bajo con contra de desde en entre hacia hasta para por según sin sobre tras"),
    links: &[
        WordList("de a con contra en para por sobre"),
        WordList("del al con_el contra_el en_el para_el por_el sobre_el"),
    ],
    function_words: WordList("y e o u pero que se no si como cuando donde porque él ella ellos ellas usted esto eso es son está \
         están fue ser será ha han hay puede pueden debe deben más ya"),
    infinitives: WordList("ar er ir"),
    is_reflexive: |verb| verb.ends_with("rse"),
    conjugate: |target| VERBS.paradigm(target),
    noun_stand_ins: &[
        (Masculine, ["system", "sistema", "sistemas"]), (Masculine, ["product", "producto", "productos"]),
        (Masculine, ["element", "elemento", "elementos"]), (Masculine, ["object", "objeto", "objetos"]),
        (Masculine, ["engine", "motor", "motores"]), (Masculine, ["tourism", "turismo", ""]),
        (Masculine, ["alcohol", "alcohol", ""]), (Feminine, ["machine", "máquina", "máquinas"]),
        (Feminine, ["strategy", "estrategia", "estrategias"]),
        (Feminine, ["tool", "herramienta", "herramientas"]), (Feminine, ["company", "empresa", "empresas"]),
        (Feminine, ["energy", "energía", ""]), (Feminine, ["music", "música", ""]),
        (Feminine, ["area", "área", "áreas"]), (Feminine, ["weapon", "arma", "armas"]),
        (Feminine, ["water", "agua", ""]),
    ],
    other_stand_ins: &[
        (Verb, "install", "instalar"), (Verb, "modify", "modificar"), (Verb, "define", "definir"),
        (Verb, "verify", "verificar"), (Adjective, "modern", "moderno"),
        (Adjective, "specific", "específico"), (Adjective, "new", "nuevo"),
    ],
};

const PLURALS: Changes = Changes(
    "imagen:imágenes margen:márgenes origen:orígenes orden:órdenes volumen:volúmenes examen:exámenes \
     resumen:resúmenes joven:jóvenes carácter:caracteres régimen:regímenes ón:ones én:enes ín:ines án:anes \
     ún:unes és:eses ás:ases ús:uses país:países mes:meses gas:gases bus:buses s:s x:x z:ces í:íes ú:úes \
     mail:mails ey:eyes l:les r:res n:nes d:des j:jes :s",
);

/// A feminine noun that begins with a stressed `a` takes `el`.
fn shape(phrase: &str, gender: Gender) -> Shape {
    const STRESSED: WordList = WordList(
        "acta agua ala alga alma alta ancla ansia arca aria arma arpa asa asta aula ave haba habla hacha hada \
         hambre",
    );
    let word = phrase.split(' ').next().unwrap_or(phrase);
    let is_stressed = word.starts_with('á') || STRESSED.contains(word);
    if gender == Feminine && is_stressed { Shape::BeginsWithVowel } else { Shape::Plain }
}
