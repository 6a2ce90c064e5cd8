//! The verb of `tu`, from that of `você`.

use crate::language::WordList;
use crate::language::address::{paired, pairs, with_paired_ending};

const IRREGULAR: &str = "é és, foi foste, tem tens, vem vens, veio vieste, pôde pudeste, quis quiseste, \
    disse disseste, deu deste, pôs puseste, soube soubeste, trouxe trouxeste, vai vais, sai sais";
/// The endings of the third person in every tense. The first that fits applies.
const ENDINGS: &str = "teve tiveste, fez fizeste, ém éns, ou aste, eu este, guiu guiste, uiu uíste, aiu aíste, iu iste, \
    guir guires, uir uíres, air aíres, r res, z zes, a as, e es, á ás, ê ês, ui uis";
const IRREGULAR_COMMANDS: &str = "seja sê, esteja está, vá vai, dê dá, veja vê, reveja revê, leia lê, tenha tem, \
    venha vem, diga diz, traga traz, saia sai, saiba sabe, peça pede, impeça impede, meça mede, ouça ouve, \
    perca perde, suba sobe, sinta sente, sirva serve, repita repete, durma dorme";
/// The endings of the subjunctives of verbs in `-er` and `-ir`. Any other in `-a` is no subjunctive.
const SECOND_CONJUGATION: &str = "faça faz, tenha tém, ponha põe, sira sere, fira fere, gira gere, siga segue, \
    cubra cobre, eça ece, ija ige, inja inge, teja tege, clua clui, bua bui, tua tui, trua trói, nua nui, duza duz, \
    abra abre, screva screve, colha colhe, mova move, solva solve, volva volve, ceba cebe, enda ende, \
    sponda sponde, sconda sconde, ceda cede, corra corre, mita mite, fina fine, xiba xibe, cida cide, vida vide, \
    sista siste, prima prime, verta verte, meta mete, encha enche, rompa rompe, bata bate, scuta scute, suma sume, \
    ranta rante, xpanda xpande, eúna eúne, ruda rude";
/// Verbs in `-ar` and nouns that end like those.
const FIRST_CONJUGATION: WordList = WordList(
    "gera gira começa continua efetua atua recomenda agenda encomenda emenda legenda limita imita convida vida \
     escuta refina afina meta sua tua nua renda fazenda cabeça",
);
/// Common verbs in `-ar`, as `tu` is told to do them.
const INFORMAL_COMMANDS: WordList = WordList(
    "adiciona altera arrasta ativa atualiza carrega clica confirma cria digita guarda seleciona tenta toca usa utiliza verifica",
);
/// These only end like the past of `tu`.
const PRESENTS_IN_STE: [&str; 11] =
    ["afaste", "arraste", "gaste", "teste", "preste", "liste", "registe", "siste", "xiste", "goste", "poste"];
/// Nothing but a person wants or prefers.
const PERSONAL: WordList = WordList("deseja desejar gostaria prefere preferir pretende quer quiser");

/// Whether a verb is that of `tu` already.
pub fn is_singular(verb: &str) -> bool {
    let is_past = ["aste", "este", "iste", "oste"].iter().any(|ending| verb.ends_with(ending));
    verb.ends_with('s') || is_past && !PRESENTS_IN_STE.iter().any(|ending| verb.ends_with(ending))
}

/// It has none if its ending is not that of a verb in the third person.
pub fn singular(verb: &str) -> Option<String> {
    let regular =
        || with_paired_ending(ENDINGS, verb).filter(|_| verb.chars().count() > 1 && !is_singular(verb));
    paired(IRREGULAR, verb).map(str::to_owned).or_else(regular)
}

/// The imperative of `tu` for that of `você`, which is a subjunctive.
pub fn informal_command(verb: &str) -> Option<String> {
    if let Some(listed) = paired(IRREGULAR_COMMANDS, verb) {
        return Some(listed.to_owned());
    }
    if paired(IRREGULAR, verb).is_some() || verb.ends_with("teve") {
        return None;
    }
    if verb.ends_with('a') {
        return with_paired_ending(SECOND_CONJUGATION, verb).filter(|_| !FIRST_CONJUGATION.contains(verb));
    }
    let form = with_paired_ending("que ca, gue ga, ce ça, e a", verb).filter(|_| verb.chars().count() > 2)?;
    (FIRST_CONJUGATION.contains(&form) || !is_second_conjugation(verb)).then_some(form)
}

/// Whether a word is the present of a verb in `-er` or `-ir`, and so its imperative for `tu`.
fn is_second_conjugation(word: &str) -> bool {
    pairs(SECOND_CONJUGATION).any(|(_, ending)| word.ends_with(ending))
        || WordList("deve existe mede ouve pede perde pode repete sabe serve sobe").contains(word)
}

pub fn is_informal_command(word: &str) -> bool {
    INFORMAL_COMMANDS.contains(word)
        || WordList("abre define escolhe escreve faz insere introduz").contains(word)
}

pub fn is_personal(verb: &str) -> bool {
    PERSONAL.contains(verb)
}

/// `notificar`, from the `notificá` that stands before `-lo`.
pub fn whole_infinitive(verb: &str) -> String {
    with_paired_ending("á ar, ê er, í ir, i ir, ô ôr, mo mos", verb).unwrap_or_else(|| verb.to_owned())
}
