//! The conjugation of Italian verbs.

use crate::language::romance::{Changes, Conjugations};

#[rustfmt::skip]
pub const VERBS: Conjugations = Conjugations {
    rows: &[
        ("durre", "duce ducono duco duci duciamo duca ducano dotto ducendo dusse dussero duceva durrà durranno durrebbe"),
        ("porre", "pone pongono pongo poni poniamo ponga pongano posto ponendo pose posero poneva porrà porranno porrebbe"),
        ("trarre", "trae traggono traggo trai traiamo tragga traggano tratto traendo trasse trassero traeva trarrà trarranno trarrebbe"),
        ("tenere", "tiene tengono tengo tieni teniamo tenga tengano tenuto tenendo tenne tennero teneva terrà terranno terrebbe"),
        ("gliere", "glie lgono lgo gli gliamo lga lgano lto gliendo lse lsero glieva glierà glieranno glierebbe"),
        ("are", "*a *ano *o *i iamo *i *ino ato ando ò arono ava erà eranno erebbe"),
        ("ere", "*e *ono *o *i iamo *a *ano uto endo é erono eva erà eranno erebbe"),
        ("ire", "*e *ono *o *i iamo *a *ano ito endo ì irono iva irà iranno irebbe"),
    ],
    strong_stems: Changes("prire:pr seguire:segu vertire:vert sentire:sent servire:serv partire:part offrire:offr uscire:esc \
         ire:isc"),
    participles: Changes("prire:perto offrire:offerto scrivere:scritto ggere:tto ungere:unto udere:uso idere:iso mettere:messo \
         nnettere:nnesso muovere:mosso chiedere:chiesto primere:presso prendere:preso spendere:speso \
         tendere:teso accendere:acceso spondere:sposto scondere:scosto rompere:rotto solvere:solto \
         perdere:perso"),
    agreeing: ["a", "i", "e"],
    before_e: Changes("ci:c gi:g c:ch g:gh"),
    before_o: Changes(""),
};
