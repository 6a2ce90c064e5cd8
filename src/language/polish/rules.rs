//! The declension of a Polish noun that the lexicon cannot tell, by its ending.

use crate::language::dictionary::Rules;

#[rustfmt::skip]
pub const RULES: Rules = &[
    // Men and animals.
    "~ytkownik mb 0a 0owi 0a 0iem 0u 1cy 0ów 0om 0ów 0ami 0ach",
    "~ient mb 0a 0owi 0a 0em 1cie 1ci 0ów 0om 0ów 0ami 0ach", "~udent mb 0a 0owi 0a 0em 1cie 1ci 0ów 0om 0ów 0ami 0ach",
    "~autor mb 0a 0owi 0a 0em 0ze 0zy 0ów 0om 0ów 0ami 0ach", "~ciel mb 0a 0owi 0a 0em 0u 0e 0i 0om 0i 0ami 0ach",
    "~ista mb 1y 3ście 1ę 1ą 3ście 3ści 1ów 1om 1ów 0mi 0ch", "~wca mb 1y 1y 1ę 1ą 1y 1y 1ów 1om 1ów 0mi 0ch",
    "~tygrys mb 0a 0owi 0a 0em 0ie 0y 0ów 0om 0y 0ami 0ach",
    // Feminine nouns.
    "~cja f 1i 1i 1ę 1ą 1i 1e 1i 1om 1e 0mi 0ch", "~sja f 1i 1i 1ę 1ą 1i 1e 1i 1om 1e 0mi 0ch",
    "~zja f 1i 1i 1ę 1ą 1i 1e 1i 1om 1e 0mi 0ch", "~nia f 1 1 1ę 1ą 1 1e 1 1om 1e 0mi 0ch",
    "~ia f 1i 1i 1ę 1ą 1i 1e 1i 1om 1e 0mi 0ch", "~ja f 2i 2i 1ę 1ą 2i 1e 2i 1om 1e 0mi 0ch",
    "~la f 1i 1i 1ę 1ą 1i 1e 1i 1om 1e 0mi 0ch", "~aka f 1i 2ce 1ę 1ą 2ce 1i 1 1om 1i 0mi 0ch",
    "~ika f 1i 2ce 1ę 1ą 2ce 1i 1 1om 1i 0mi 0ch", "~uka f 1i 2ce 1ę 1ą 2ce 1i 1 1om 1i 0mi 0ch",
    "~yka f 1i 2ce 1ę 1ą 2ce 1i 1 1om 1i 0mi 0ch", "~ka f 1i 2ce 1ę 1ą 2ce 1i 2ek 1om 1i 0mi 0ch",
    "~ga f 1i 2dze 1ę 1ą 2dze 1i 1 1om 1i 0mi 0ch", "~cha f 1y 3sze 1ę 1ą 3sze 1y 1 1om 1y 0mi 0ch",
    "~ca f 1y 1y 1ę 1ą 1y 1e 1 1om 1e 0mi 0ch", "~cza f 1y 1y 1ę 1ą 1y 1e 1 1om 1e 0mi 0ch",
    "~sza f 1y 1y 1ę 1ą 1y 1e 1 1om 1e 0mi 0ch", "~rza f 1y 1y 1ę 1ą 1y 1e 1 1om 1e 0mi 0ch",
    "~ża f 1y 1y 1ę 1ą 1y 1e 1 1om 1e 0mi 0ch", "~sta f 1y 3ście 1ę 1ą 3ście 1y 1 1om 1y 0mi 0ch",
    "~ta f 1y 2cie 1ę 1ą 2cie 1y 1 1om 1y 0mi 0ch", "~da f 1y 1zie 1ę 1ą 1zie 1y 1 1om 1y 0mi 0ch",
    "~ra f 1y 1ze 1ę 1ą 1ze 1y 1 1om 1y 0mi 0ch", "~ła f 1y 2le 1ę 1ą 2le 1y 1 1om 1y 0mi 0ch",
    "~a f 1y 1ie 1ę 1ą 1ie 1y 1 1om 1y 0mi 0ch", "~ć f 1ci 1ci 0 1cią 1ci 1ci 1ci 1ciom 1ci 1ciami 1ciach",
    "~dź f 1zi 1zi 0 1zią 1zi 1zi 1zi 1ziom 1zi 1ziami 1ziach",
    // Neuter nouns.
    "~owo n 1a 1u 0 1em 1ie 1a 3ów 1om 1a 1ami 1ach",
    "~iasto n 1a 1u 0 1em 4eście 1a 1 1om 1a 1ami 1ach", "~sto n 1a 1u 0 1em 3ście 1a 1 1om 1a 1ami 1ach",
    "~um n 0 0 0 0 0 2a 2ów 2om 2a 2ami 2ach", "~nie n 1a 1u 0 0m 1u 1a 3ń 1om 1a 1ami 1ach",
    "~cie n 1a 1u 0 0m 1u 1a 3ć 1om 1a 1ami 1ach", "~ce n 1a 1u 0 0m 1u 1a 1 1om 1a 1ami 1ach",
    "~e n 1a 1u 0 0m 1u 1a 1y 1om 1a 1ami 1ach", "~sko n 1a 1u 0 1iem 1u 1a 1 0m 1a 1ami 1ach",
    "~ko n 1a 1u 0 1iem 1u 1a 2ek 0m 1a 1ami 1ach", "~kno n 1a 1u 0 1em 1ie 1a 2ien 0m 1a 1ami 1ach",
    "~ło n 1a 1u 0 1em 2le 1a 2eł 0m 1a 1ami 1ach", "~to n 1a 1u 0 1em 2cie 1a 1 0m 1a 1ami 1ach",
    "~ro n 1a 1u 0 1em 1ze 1a 1 0m 1a 1ami 1ach", "~o n 1a 1u 0 1em 1ie 1a 1 0m 1a 1ami 1ach",
    "~u n 0 0 0 0 0 0 0 0 0 0 0",
    // Masculine nouns.
    "~ek m 2ku 2kowi 0 2kiem 2ku 2ki 2ków 2kom 2ki 2kami 2kach", "~ik m 0a 0owi 0 0iem 0u 0i 0ów 0om 0i 0ami 0ach",
    "~k m 0u 0owi 0 0iem 0u 0i 0ów 0om 0i 0ami 0ach", "~g m 0u 0owi 0 0iem 0u 0i 0ów 0om 0i 0ami 0ach",
    "~ch m 0u 0owi 0 0em 0u 0y 0ów 0om 0y 0ami 0ach", "~iec m 3ca 3cowi 0 3cem 3cu 3ce 3ców 3com 3ce 3cami 3cach",
    "~ień m 3nia 3niowi 0 3niem 3niu 3nie 3ni 3niom 3nie 3niami 3niach",
    "~ń m 1nia 1niowi 0 1niem 1niu 1nie 1ni 1niom 1nie 1niami 1niach", "~l m 0u 0owi 0 0em 0u 0e 0i 0om 0e 0ami 0ach",
    "~j m 0u 0owi 0 0em 0u 0e 0ów 0om 0e 0ami 0ach", "~c m 0a 0owi 0 0em 0u 0e 0ów 0om 0e 0ami 0ach",
    "~cz m 0a 0owi 0 0em 0u 0e 0y 0om 0e 0ami 0ach", "~sz m 0a 0owi 0 0em 0u 0e 0y 0om 0e 0ami 0ach",
    "~rz m 0a 0owi 0 0em 0u 0e 0y 0om 0e 0ami 0ach", "~ż m 0a 0owi 0 0em 0u 0e 0y 0om 0e 0ami 0ach",
    "~ąd m 2ędu 2ędowi 0 2ędem 2ędzie 2ędy 2ędów 2ędom 2ędy 2ędami 2ędach",
    "~ór m 2oru 2orowi 0 2orem 2orze 2ory 2orów 2orom 2ory 2orami 2orach",
    "~ół m 2ołu 2ołowi 0 2ołem 2ole 2oły 2ołów 2ołom 2oły 2ołami 2ołach",
    "~ód m 2odu 2odowi 0 2odem 2odzie 2ody 2odów 2odom 2ody 2odami 2odach",
    "~er m 0a 0owi 0 0em 0ze 0y 0ów 0om 0y 0ami 0ach", "~or m 0a 0owi 0 0em 0ze 0y 0ów 0om 0y 0ami 0ach",
    "~st m 0u 0owi 0 0em 2ście 0y 0ów 0om 0y 0ami 0ach", "~t m 0u 0owi 0 0em 1cie 0y 0ów 0om 0y 0ami 0ach",
    "~zd m 0u 0owi 0 0em 2ździe 0y 0ów 0om 0y 0ami 0ach", "~d m 0u 0owi 0 0em 0zie 0y 0ów 0om 0y 0ami 0ach",
    "~r m 0u 0owi 0 0em 0ze 0y 0ów 0om 0y 0ami 0ach", "~ł m 0u 0owi 0 0em 1le 0y 0ów 0om 0y 0ami 0ach",
    "~ m 0u 0owi 0 0em 0ie 0y 0ów 0om 0y 0ami 0ach", "~ mb 0a 0owi 0a 0em 0ie 0owie 0ów 0om 0ów 0ami 0ach",
    "~ f 0y 0y 0 0ą 0y 0y 0y 0om 0y 0ami 0ach", "~ n 0 0 0 0 0 0 0 0 0 0 0",
    // Nouns without a singular.
    "~nia mp - - - - - 0 3ń 1om 0 0mi 0ch", "~ne mp - - - - - 0 1ych 1ym 0 1ymi 1ych",
    "~je mp - - - - - 0 1i 1om 0 1ami 1ach", "~y mp - - - - - 0 1ów 1om 0 1ami 1ach",
    "~i mp - - - - - 0 1ów 1om 0 1ami 1ach",
    // The suffixes of adjectives.
    "~owy a", "~ny a", "~ski a", "~cki a", "~ący a", "~czy a", "~ły a", "~iwy a", "~szy a",
];
