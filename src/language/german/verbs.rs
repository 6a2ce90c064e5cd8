//! The conjugation of German verbs, and the place of a separable particle.

use std::ops::Range;

use crate::features;
use crate::language::WordList;
use crate::language::dictionary::Known;
use crate::language::features::VerbForm::{Infinitive, Participle};
use crate::language::grammar::PartOfSpeech;
use crate::language::morphology::{LAST_WORD, Paradigm, Shape, Target};

pub const REFLEXIVE: &str = "sich ";

/// Longer ones come first.
const PARTICLES: WordList = WordList(
    "auseinander aufeinander wiederher zusammen entgegen herunter gegenüber herein hinaus voraus vorbei zurück heraus hervor \
     weiter bereit sicher hinzu durch statt voran fest fort frei hoch nach teil auf aus bei dar ein her hin los mit \
     vor weg ab an um zu",
);
/// These only seem to begin with a particle.
const WHOLE_VERBS: WordList = WordList(
    "abonnieren absorbieren absolvieren analysieren animieren annullieren antworten anonymisieren beinhalten \
     durchsuchen durchlaufen einigen festigen herrschen hindern hinterlegen hinterlassen umfassen umgeben umgehen",
);
const INSEPARABLE_PREFIXES: WordList =
    WordList("hinter unter wider durch über miss emp ent ver zer be er ge um");
/// These only seem to begin with one.
const SIMPLE_VERBS: WordList = WordList("bessern betteln beugen erben ernten");

/// The infinitive, the third person, the past and the participle without `ge`.
const STRONG: &str = "bieten bietet bot boten, binden bindet band bunden, bitten bittet bat beten, \
    bleiben bleibt blieb blieben, brechen bricht brach brochen, brennen brennt brannte brannt, \
    bringen bringt brachte bracht, denken denkt dachte dacht, fahren fährt fuhr fahren, fallen fällt fiel fallen, \
    fangen fängt fing fangen, pfehlen pfiehlt pfahl pfohlen, finden findet fand funden, fliegen fliegt flog flogen, \
    fließen fließt floss flossen, geben gibt gab geben, gehen geht ging gangen, gelten gilt galt golten, \
    gießen gießt goss gossen, ginnen ginnt gann gonnen, gleichen gleicht glich glichen, greifen greift griff griffen, \
    halten hält hielt halten, heben hebt hob hoben, helfen hilft half holfen, kennen kennt kannte kannt, \
    kommen kommt kam kommen, laden lädt lud laden, lassen lässt ließ lassen, laufen läuft lief laufen, \
    leihen leiht lieh liehen, lesen liest las lesen, liegen liegt lag legen, lieren liert lor loren, \
    meiden meidet mied mieden, messen misst maß messen, nehmen nimmt nahm nommen, nennen nennt nannte nannt, \
    raten rät riet raten, reißen reißt riss rissen, rufen ruft rief rufen, scheiden scheidet schied schieden, \
    scheinen scheint schien schienen, schieben schiebt schob schoben, schießen schießt schoss schossen, \
    schlagen schlägt schlug schlagen, schließen schließt schloss schlossen, schneiden schneidet schnitt schnitten, \
    schreiben schreibt schrieb schrieben, schreiten schreitet schritt schritten, sehen sieht sah sehen, \
    sinken sinkt sank sunken, sitzen sitzt saß sessen, sprechen spricht sprach sprochen, \
    springen springt sprang sprungen, stehen steht stand standen, steigen steigt stieg stiegen, \
    sterben stirbt starb storben, stoßen stößt stieß stoßen, streichen streicht strich strichen, \
    tragen trägt trug tragen, treffen trifft traf troffen, treiben treibt trieb trieben, treten tritt trat treten, \
    wachsen wächst wuchs wachsen, waschen wäscht wusch waschen, weisen weist wies wiesen, werben wirbt warb worben, \
    werfen wirft warf worfen, winnen winnt wann wonnen, ziehen zieht zog zogen, zwingen zwingt zwang zwungen, \
    beißen beißt biss bissen, biegen biegt bog bogen, blasen bläst blies blasen, dringen dringt drang drungen, \
    essen isst aß gessen, fliehen flieht floh flohen, frieren friert fror froren, gessen gisst gaß gessen, \
    graben gräbt grub graben, haben hat hatte habt, leiden leidet litt litten, lingen lingt lang lungen, \
    nießen nießt noss nossen, reiben reibt rieb rieben, rennen rennt rannte rannt, riechen riecht roch rochen, \
    schehen schieht schah schehen, schlafen schläft schlief schlafen, schmelzen schmilzt schmolz schmolzen, \
    schweigen schweigt schwieg schwiegen, schwimmen schwimmt schwamm schwommen, \
    schwinden schwindet schwand schwunden, singen singt sang sungen, stehlen stiehlt stahl stohlen, \
    streiten streitet stritt stritten, trinken trinkt trank trunken, weichen weicht wich wichen, \
    werden wird wurde worden, wiegen wiegt wog wogen, wissen weiß wusste wusst";

/// Adjectives that look like infinitives.
const ADJECTIVES: WordList = WordList(
    "albern eben eigen extern fern golden hölzern intern modern nüchtern offen selten trocken zufrieden",
);

/// These may follow a verb at the end of its clause.
const AUXILIARIES: WordList = WordList(
    "wird werden würde würden kann können konnte konnten könnte könnten muss müssen musste mussten soll sollen \
     sollte sollten will wollen wollte wollten darf dürfen möchte möchten lassen lässt zu",
);
const SUBORDINATORS: WordList =
    WordList("als bevor bis da damit dass falls nachdem ob obwohl sobald weil wenn während");

pub fn is_infinitive(word: &str) -> bool {
    ["en", "eln", "ern"].iter().any(|ending| word.ends_with(ending))
        && word.chars().count() > 4
        && word.chars().all(char::is_lowercase)
}

/// Whether a word that looks like an infinitive may be an adjective or a strong participle.
pub fn may_be_adjective(word: &str) -> bool {
    let is_participle = |parts: &str| {
        let (infinitive, participle) = (parts.split(' ').next(), parts.rsplit(' ').next().unwrap_or(parts));
        word.strip_suffix(participle).is_some_and(|start| {
            start.ends_with("ge") || infinitive != Some(participle) && INSEPARABLE_PREFIXES.contains(start)
        })
    };
    ADJECTIVES.contains(word.strip_prefix("un").unwrap_or(word)) || STRONG.split(", ").any(is_participle)
}

/// The verb without a prefix of the list, if what is left can be a verb.
fn without(prefixes: WordList, verb: &str) -> Option<&str> {
    prefixes.words().filter_map(|prefix| verb.strip_prefix(prefix)).find(|rest| {
        let stem = rest.trim_end_matches('n').trim_end_matches('e');
        stem.chars().count() >= 3 && stem.contains(|c| "aeiouäöü".contains(c))
    })
}

/// The third person, the past and the participle of a verb without a particle.
fn principal_parts(verb: &str, stem: &str) -> [String; 3] {
    let base = without(INSEPARABLE_PREFIXES, verb).filter(|_| !SIMPLE_VERBS.contains(verb));
    let strong = |base: &str| {
        let mut parts =
            STRONG.split(", ").map(str::split_whitespace).find(|parts| parts.clone().next() == Some(base))?;
        let prefix = &verb[..verb.len() - base.len()];
        let [present, past, participle] = [parts.nth(1)?, parts.next()?, parts.next()?];
        let marker = if prefix.is_empty() { "ge" } else { prefix };
        Some([format!("{prefix}{present}"), format!("{prefix}{past}"), format!("{marker}{participle}")])
    };
    strong(verb).or_else(|| strong(base?)).unwrap_or_else(|| {
        let needs_e =
            ["t", "d", "chn", "ffn", "gn", "dn", "tm", "dm"].iter().any(|ending| stem.ends_with(ending));
        let present = format!("{stem}{}t", if needs_e { "e" } else { "" });
        let marker = if base.is_some() || verb.ends_with("ieren") { "" } else { "ge" };
        [present.clone(), format!("{present}e"), format!("{marker}{present}")]
    })
}

/// The present of `er`, with any particle before it.
pub fn third_person(infinitive: &str) -> Option<String> {
    let verb =
        without(PARTICLES, infinitive).filter(|_| !WHOLE_VERBS.contains(infinitive)).unwrap_or(infinitive);
    let [present, ..] = principal_parts(verb, verb.strip_suffix("en").or(verb.strip_suffix('n'))?);
    Some(format!("{}{present}", &infinitive[..infinitive.len() - verb.len()]))
}

/// The words before the verb of a phrase, as in `neu starten`, behave as its particle.
pub fn paradigm(target: Target) -> Option<Paradigm> {
    let infinitive = target.text.strip_prefix(REFLEXIVE).unwrap_or(target.text);
    let last = infinitive.rsplit(' ').next().filter(|last| is_infinitive(last))?;
    // A user may show the particle by writing it apart, as in `reicht ein`.
    let shown = target.grammar.form("present").and_then(|present| present.rsplit_once(' '));
    let verb = shown
        .and_then(|(_, particle)| Some(last.split_once(particle)?.1).filter(|verb| is_infinitive(verb)))
        .or_else(|| without(PARTICLES, last).filter(|_| !WHOLE_VERBS.contains(last)))
        .unwrap_or(last);
    let particle = &infinitive[..infinitive.len() - verb.len()];
    let stem = verb.strip_suffix("en").or(verb.strip_suffix('n'))?;
    let mut parts = principal_parts(verb, stem).into_iter();
    let joined = &last[..last.len() - verb.len()];
    let [present, past, participle] =
        [("present", 0), ("past", 0), ("participle", LAST_WORD)].map(|(name, nth)| {
            let derived = Known::guessed(parts.next().unwrap_or_default());
            let part = target.given_word(name, nth).unwrap_or(derived);
            part.map(|part| format!("{particle}{}", part.strip_prefix(joined).unwrap_or(part)))
        });
    let mut paradigm = Paradigm::new(PartOfSpeech::Verb, Shape::Plain);
    paradigm.particle = Some(particle.to_owned()).filter(|particle| !particle.is_empty());
    paradigm.is_reflexive = infinitive != target.text;
    paradigm.push(features![Infinitive], Known::sure(infinitive.to_owned()));
    paradigm.push(features![Present Third Singular], present);
    paradigm.push(features![Present First Singular], Known::sure(format!("{particle}{stem}e")));
    paradigm.push_endings(
        &past,
        &[
            (features![Past Singular], ""),
            (features![Past Plural], if past.value.ends_with('e') { "n" } else { "en" }),
        ],
    );
    paradigm.push_endings(
        &participle,
        &["", "e", "en", "er", "es", "em"].map(|ending| (features![Participle], ending)),
    );
    Some(paradigm)
}

/// The stand-in has no particle. The term's goes around `zu`, or to the end of a main clause.
pub fn place_particle(
    paradigm: &Paradigm,
    sentence: &str,
    span: Range<usize>,
    may_change: &dyn Fn(usize) -> bool,
) -> Vec<(Range<usize>, String)> {
    let written = sentence[span.clone()].to_lowercase();
    let is_participle = paradigm
        .cells
        .iter()
        .any(|cell| cell.features.has(Participle) && cell.text.value.to_lowercase() == written);
    let Some(particle) = paradigm.particle.as_ref().filter(|_| !is_participle) else { return Vec::new() };
    let Some(verb) = written.strip_prefix(&particle.to_lowercase()) else { return Vec::new() };
    let before = &sentence[..span.start];
    if before.ends_with(" zu ") {
        return vec![
            (span.start - "zu ".len()..span.start, String::new()),
            (span, format!("{particle}zu{}{verb}", if particle.ends_with(' ') { " " } else { "" })),
        ];
    }

    let ends_clause = |&at: &usize| {
        let rest = &sentence[at..];
        let is_mark =
            rest.starts_with(['.', ',', ';', ':', '!', '?']) && !rest[1..].starts_with(char::is_alphanumeric);
        let next_clause = [" und ", " oder "].iter().find_map(|conjunction| rest.strip_prefix(conjunction));
        may_change(at) && (is_mark || next_clause.is_some_and(|next| next.starts_with(char::is_lowercase)))
    };
    let mut places = sentence[span.end..].char_indices().map(|(at, _)| span.end + at);
    let end = places.find(ends_clause).unwrap_or(sentence.len());
    let is_last = sentence[span.end..end].split_whitespace().all(|word| AUXILIARIES.contains(word));
    let opener = before.split(' ').next().unwrap_or_default().to_lowercase();
    let is_main_verb =
        paradigm.text(Infinitive).is_none_or(|infinitive| infinitive.to_lowercase() != written)
            && !before.contains(',')
            && !SUBORDINATORS.contains(&opener);
    if is_last && !is_main_verb {
        return Vec::new();
    }
    let is_capitalised = sentence[span.clone()].starts_with(char::is_uppercase);
    let verb = if is_capitalised { crate::language::letters::capitalised(verb) } else { verb.to_owned() };
    vec![(span, verb), (end..end, format!(" {}", particle.trim_end()))]
}
