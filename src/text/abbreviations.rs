//! Words whose full stop does not end a sentence, in lower case and without the stop.

/// The abbreviations of one language, each list separated by spaces.
pub(super) struct Abbreviations {
    /// These are always followed by more of their sentence.
    leading: &'static str,
    /// These go on only before a number: `No. 5`, but `No. It is shut.`
    before_numbers: &'static str,
    /// Whether `3.` can be an ordinal, as in `am 3. Mai`.
    pub dotted_ordinals: bool,
}

/// Titles and Latin that turn up in text of any language.
const COMMON: &str = "dr prof mr mrs ms st vs cf ca e.g i.e";

impl Abbreviations {
    pub fn of(tag: &str) -> Self {
        let language = super::language::known(tag).unwrap_or_default();
        let (leading, before_numbers) = match language {
            "en" => (
                "adm approx assoc asst atty capt cmdr col cpl det esp excl ft gen gov hon incl insp lt maj \
                 messrs mt pres pvt rep reps rev sen sens sgt supt viz",
                "no nos art fig figs eq ch chap sec sect para pp vol ver ref tel ext est max min pt op jan \
                 feb mar apr jun jul aug sep sept oct nov dec",
            ),
            "de" => (
                "abb abs allg bzgl bspw bzw dipl dt ehem einschl engl evtl exkl fa fr geb gem ggf hr hrsg \
                 ing inkl insb jew kath lt med mio mrd sog stellv tsd vgl zzgl zz",
                "nr art bd kap tab tel str max min mind ziff jan feb apr aug sep sept okt nov dez",
            ),
            "fr" => {
                ("mm mme mmes mlle me mgr pr ste av bd env ex apr", "no art chap fig vol pp tél janv févr")
            }
            "es" => {
                ("sr sra srta sres dra dña ud uds av avda ej aprox lic ing", "núm no art pág cap fig tel")
            }
            "it" => ("sig sigg dott avv ing on es geom", "art pag cap fig tel"),
            "pt" => ("sr sra dra av ex eng exmo", "art pág cap fig tel"),
            "nl" => ("dhr mevr mw drs ir ing bijv bv resp zgn", "nr art blz fig tel"),
            "ro" => ("dl dna dra str bd sf ex ing jud aprox conf", "nr art alin pag cap fig tel"),
            "ru" => ("ул им проф акад напр тов св", "стр рис табл гл ст тел"),
            "pl" => ("np ul tzw tj inż mgr ok", "nr art str tel"),
            "cs" => ("např tzv tj ing mgr ul", "čl str tel"),
            _ => ("", "no nr art fig tel"),
        };
        let dotted_ordinals =
            "de cs da et fi hr hu lv no pl sk sl sr tr".split(' ').any(|code| code == language);
        Self { leading, before_numbers, dotted_ordinals }
    }

    pub fn leads(&self, word: &str) -> bool {
        lists(COMMON, word) || lists(self.leading, word)
    }

    pub fn precedes_number(&self, word: &str) -> bool {
        lists(self.before_numbers, word)
    }
}

/// Whether the word is one that opens sentences and is no name, so that `in the U.S. The` splits.
pub(super) fn opens_sentences(word: &str) -> bool {
    const OPENERS: &str = "The This That These Those There Then They It He She We You But However If When \
        In Our Please Der Die Das Ein Eine Er Es Sie Wir Ich Dann Aber Il Elle Nous Vous Les Mais";
    lists(OPENERS, word)
}

fn lists(list: &str, word: &str) -> bool {
    !word.is_empty() && list.split(' ').any(|listed| listed == word)
}
