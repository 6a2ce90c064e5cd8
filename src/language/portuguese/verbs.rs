//! The conjugation of Portuguese verbs.

use crate::language::romance::{Changes, Conjugations};

#[rustfmt::skip]
pub const VERBS: Conjugations = Conjugations {
    rows: &[
        ("fazer", "faz fazem faço fazes fazemos faça façam feito fazendo fez fizeram fazia fará farão faria"),
        ("dizer", "diz dizem digo dizes dizemos diga digam dito dizendo disse disseram dizia dirá dirão diria"),
        ("obter", "obtém obtêm obtenho obténs obtemos obtenha obtenham obtido obtendo obteve obtiveram obtinha obterá obterão obteria"),
        ("nter", "ntém ntêm ntenho nténs ntemos ntenha ntenham ntido ntendo nteve ntiveram ntinha nterá nterão nteria"),
        ("por", "põe põem ponho pões pomos ponha ponham posto pondo pôs puseram punha porá porão poria"),
        ("uzir", "uz uzem uzo uzes uzimos uza uzam uzido uzindo uziu uziram uzia uzirá uzirão uziria"),
        ("guir", "gue guem go gues guimos ga gam guido guindo guiu guiram guia guirá guirão guiria"),
        ("uir", "ui uem uo uis uímos ua uam uído uindo uiu uíram uía uirá uirão uiria"),
        ("air", "ai aem aio ais aímos aia aiam aído aindo aiu aíram aía airá airão airia"),
        ("ear", "eia eiam eio eias eamos eie eiem eado eando eou earam eava eará earão earia"),
        ("ar", "a am o as amos e em ado ando ou aram ava ará arão aria"),
        ("er", "e em o es emos a am ido endo eu eram ia erá erão eria"),
        ("ir", "e em *o es imos *a *am ido indo iu iram ia irá irão iria"),
    ],
    strong_stems: Changes("erir:ir etir:it entir:int ervir:irv edir:eç ouvir:ouç obrir:ubr"),
    participles: Changes("abrir:aberto obrir:oberto screver:scrito imprimir:impresso"),
    agreeing: ["a", "os", "as"],
    before_e: Changes("c:qu g:gu ç:c"),
    before_o: Changes("c:ç g:j"),
};
