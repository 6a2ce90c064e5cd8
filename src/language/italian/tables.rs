//! The grammar of Italian.

use super::verbs::VERBS;
use crate::language::grammar::Gender::{self, Feminine, Masculine};
use crate::language::grammar::PartOfSpeech::{Adjective, Verb};
use crate::language::morphology::Shape;
use crate::language::romance::{Changes, Tables};
use crate::language::{WordList, concord};

#[rustfmt::skip]
pub const TABLES: Tables = Tables {
    rules: &[
        "~zioni fp", "~sioni fp", "~i mp", "~e fp", "~ema m", "~amma m", "~oma m", "~ista m", "~zione f",
        "~sione f", "~gione f", "~stione f", "~tà f", "~tù f", "~trice f", "~udine f", "~ie f", "~si f",
        "~a f", "~ m", "~ f",
    ],
    masculine: WordList("clima pianeta schema file database software hardware firmware mouse template cookie"),
    feminine: WordList("arte base cache chiave classe console directory email fase fine fonte foto frase funzione home \
         immagine legge luce mail mano origine parte password patch pipe query radice rete shell sorgente \
         variabile voce lista pista vista rivista intervista gamma somma"),
    plurals: [Changes("uomo:uomini carico:carichi ico:ici logo:loghi co:chi go:ghi io:i o:i a:i e:i"), Changes("mano:mani ccia:cce ggia:gge ncia:nce scia:sce ca:che ga:ghe ie:ie a:e e:i")],
    feminines: Changes("tore:trice o:a"),
    adjective_endings: &[
        ("i", "o"), ("a", "o"), ("e", "o"), ("i", "e"), ("chi", "co"), ("che", "co"), ("ghi", "go"),
        ("ghe", "go"), ("i", "io"),
    ],
    ending_letters: "aeioh",
    invariable: WordList("file database software hardware firmware mouse template cookie cache console home pipe online \
         offline video audio radio foto auto euro blu rosa viola standard"),
    false_plurals: WordList(""),
    contractions: &[
        "del/dell'/dello della/dell' dei/degli/degli delle", "al/all'/allo alla/all' ai/agli/agli alle",
        "dal/dall'/dallo dalla/dall' dai/dagli/dagli dalle",
        "nel/nell'/nello nella/nell' nei/negli/negli nelle",
        "sul/sull'/sullo sulla/sull' sui/sugli/sugli sulle",
    ],
    determiners: &[
        "il/l'/lo la/l' i/gli/gli le", "un/un/uno una/un' - -", "questo questa questi queste",
        "quel/quell'/quello quella/quell' quei/quegli/quegli quelle",
        "nessun/nessun/nessuno nessuna/nessun' - -", "alcun/alcun/alcuno alcuna alcuni alcune",
        "ciascun/ciascun/ciascuno ciascuna - -", "mio mia miei mie", "tuo tua tuoi tue", "suo sua suoi sue",
        "nostro nostra nostri nostre", "vostro vostra vostri vostre", "altro altra altri altre",
        "ogni ogni - -", "qualche qualche - -",
    ],
    predeterminers: &[
        "tutto tutta tutti tutte", "- - entrambi entrambe",
    ],
    adjectives_before: &[
        "buon/buon/buono buona buoni buone", "bel/bell'/bello bella bei/begli/begli belle",
        "nuovo nuova nuovi nuove", "primo prima primi prime", "ultimo ultima ultimi ultime",
        "stesso stessa stessi stesse",
    ],
    elisions: WordList(""),
    shape,
    agreement: concord::Tables {
        adjective_endings: &[
            "~co ~ca ~ci ~che", "~co ~ca ~chi ~che", "~go ~ga ~ghi ~ghe", "~io ~ia ~i ~ie", "~o ~a ~i ~e",
        ],
        participle_endings: &["~ato ~ata ~ati ~ate", "~ito ~ita ~iti ~ite", "~uto ~uta ~uti ~ute"],
        common_plurals: &[("i", "e")],
        shortened: WordList("buon bel"),
        verb_endings: &[("a", "are")],
        personal_pronouns: &["esso essa essi esse", "lui lei - -"],
        object_pronouns: &["lo/l' la/l' li le"],
        other_pronouns: &["il_quale la_quale i_quali le_quali", "quello quella quelli quelle"],
        relative_pronouns: WordList("che cui quale quali"),
        copulas: WordList("è sono era erano sarà saranno sia siano essere stato stata stati state viene vengono verrà \
             verranno sembra sembrano resta restano rimane risulta"),
        auxiliaries: WordList("ha hanno ho abbiamo aveva avevano avrà abbia avere"),
        agrees_with_object: false,
        adverbs: WordList("~mente ancora ben già mai meno molto non più poco sempre troppo"),
        conjunctions: WordList("e ed o ma"),
        numerals: WordList("due tre quattro cinque sei sette otto nove dieci"),
    },
    pronouns: WordList("esso essa essi esse lo li ne che cui quale quali"),
    prepositions: WordList("a ad con contro da di d' dopo fra in per senza su tra verso"),
    links: &[
        WordList("di a con contro da in per su"),
        WordList("del al dal nel sul con_il contro_il per_il"),
        WordList("della alla dalla nella sulla con_la contro_la per_la"),
        WordList("dei ai dai nei sui con_i contro_i per_i"),
        WordList("delle alle dalle nelle sulle con_le contro_le per_le"),
    ],
    function_words: WordList("e ed o ma che se si non come quando dove perché esso essa è sono era essere sarà ha hanno può \
         possono deve devono più già"),
    infinitives: WordList("are ere ire rre"),
    is_reflexive: |verb| ["arsi", "ersi", "irsi"].iter().any(|ending| verb.ends_with(ending)),
    conjugate: |target| VERBS.paradigm(target),
    noun_stand_ins: &[
        (Masculine, ["system", "sistema", "sistemi"]), (Masculine, ["product", "prodotto", "prodotti"]),
        (Masculine, ["engine", "motore", "motori"]), (Masculine, ["tourism", "turismo", ""]),
        (Masculine, ["element", "elemento", "elementi"]), (Masculine, ["object", "oggetto", "oggetti"]),
        (Masculine, ["alcohol", "alcol", ""]), (Masculine, ["tool", "strumento", "strumenti"]),
        (Masculine, ["study", "studio", "studi"]), (Masculine, ["sugar", "zucchero", ""]),
        (Feminine, ["machine", "macchina", "macchine"]), (Feminine, ["strategy", "strategia", "strategie"]),
        (Feminine, ["platform", "piattaforma", "piattaforme"]), (Feminine, ["music", "musica", ""]),
        (Feminine, ["company", "azienda", "aziende"]), (Feminine, ["area", "area", "aree"]),
        (Feminine, ["energy", "energia", ""]),
    ],
    other_stand_ins: &[
        (Verb, "install", "installare"), (Verb, "modify", "modificare"), (Verb, "define", "definire"),
        (Verb, "verify", "verificare"), (Adjective, "modern", "moderno"),
        (Adjective, "specific", "specifico"), (Adjective, "new", "nuovo"),
    ],
};

/// A masculine noun takes `lo` before some consonants, and before an `s` with any other.
fn shape(phrase: &str, gender: Gender) -> Shape {
    let is_vowel = |c| "aàeèéiìoòuùh".contains(c);
    let is_cluster =
        WordList("gn pn ps x y z ia io iu").words().any(|beginning| phrase.starts_with(beginning))
            || phrase.strip_prefix('s').is_some_and(|rest| rest.starts_with(|c| c == 'h' || !is_vowel(c)));
    match is_cluster {
        true if gender == Masculine => Shape::BeginsWithCluster,
        false if phrase.starts_with(is_vowel) => Shape::BeginsWithVowel,
        _ => Shape::Plain,
    }
}
