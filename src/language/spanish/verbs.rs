//! The conjugation of Spanish verbs.

use crate::language::romance::{Changes, Conjugations};

#[rustfmt::skip]
pub const VERBS: Conjugations = Conjugations {
    rows: &[
        ("hacer", "hace hacen hago haces hacemos haga hagan hecho haciendo hizo hicieron hacía hará harán haría"),
        ("poner", "pone ponen pongo pones ponemos ponga pongan puesto poniendo puso pusieron ponía pondrá pondrán pondría"),
        ("tener", "tiene tienen tengo tienes tenemos tenga tengan tenido teniendo tuvo tuvieron tenía tendrá tendrán tendría"),
        ("traer", "trae traen traigo traes traemos traiga traigan traído trayendo trajo trajeron traía traerá traerán traería"),
        ("ducir", "duce ducen duzco duces ducimos duzca duzcan ducido duciendo dujo dujeron ducía ducirá ducirán duciría"),
        ("seguir", "sigue siguen sigo sigues seguimos siga sigan seguido siguiendo siguió siguieron seguía seguirá seguirán seguiría"),
        ("uir", "uye uyen uyo uyes uimos uya uyan uido uyendo uyó uyeron uía uirá uirán uiría"),
        ("eer", "ee een eo ees eemos ea ean eído eyendo eyó eyeron eía eerá eerán eería"),
        ("ar", "*a *an *o *as amos *e *en ado ando ó aron aba ará arán aría"),
        ("er", "*e *en *o *es emos *a *an ido iendo ió ieron ía erá erán ería"),
        ("ir", "*e *en *o *es imos *a *an ido iendo ió ieron ía irá irán iría"),
    ],
    strong_stems: Changes("cerrar:cierr mostrar:muestr contar:cuent contrar:cuentr probar:prueb cordar:cuerd forzar:fuerz \
         novar:nuev pezar:piez menzar:mienz pensar:piens comendar:comiend plegar:plieg negar:nieg viar:ví \
         aciar:ací pliar:plí fiar:fí tuar:tú nuar:nú luar:lú mover:muev olver:uelv poder:pued perder:pierd \
         cender:ciend tender:tiend ferir:fier gerir:gier querir:quier vertir:viert pedir:pid medir:mid \
         petir:pit servir:sirv egir:ig"),
    participles: Changes("abrir:abierto cubrir:cubierto scribir:scrito olver:uelto romper:roto imprimir:impreso"),
    agreeing: ["a", "os", "as"],
    before_e: Changes("c:qu g:gu z:c"),
    before_o: Changes("ec:ezc oc:ozc c:z g:j"),
};
