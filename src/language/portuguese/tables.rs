//! The grammar of Portuguese.

use super::verbs::VERBS;
use crate::language::grammar::Gender::{Feminine, Masculine};
use crate::language::grammar::PartOfSpeech::{Adjective, Verb};
use crate::language::morphology::Shape;
use crate::language::romance::{Changes, Tables};
use crate::language::{WordList, concord};

#[rustfmt::skip]
pub const TABLES: Tables = Tables {
    rules: &[
        "~emas mp", "~amas mp", "~ções fp", "~sões fp", "~xões fp", "~ades fp", "~agens fp", "~tudes fp",
        "~as fp", "~s mp", "~s fp", "~ema m", "~grama m", "~oma m", "~ista m", "~ção f", "~são f", "~xão f",
        "~stão f", "~ião f", "~idão f", "~dade f", "~tude f", "~agem f", "~igem f", "~ugem f", "~ice f",
        "~ise f", "~ose f", "~ite f", "~ez f", "~riz f", "~ie f", "~ã f", "~a f", "~ m", "~ f",
    ],
    masculine: WordList("alerta aroma avião caminhão campeão cinema clima cometa coração calção dia idioma mapa planeta \
         convite limite índice apêndice vértice cálice site website mouse software hardware firmware drive \
         console controle cache cookie template layout backup link download upload tablet smartphone update \
         release cliente pacote lote componente ambiente volume nome teste suporte recorte transporte"),
    feminine: WordList("arte árvore ave base carne chave classe cor cruz dor equipe face fase flor fonte foto frase frente \
         gente grade hélice interface internet lei lente luz mão margem moto noite nuvem ordem origem parede \
         parte paz pele ponte raiz razão rede região saúde sede sessão tarde torre tribo voz web soma goma \
         lista pista vista revista entrevista conquista gema algema"),
    plurals: [PLURALS; 2],
    feminines: Changes("mau:má bom:boa eu:eia ão:ã o:a ês:esa erior:erior aior:aior enor:enor lhor:lhor pior:pior or:ora"),
    adjective_endings: &[
        ("s", ""), ("a", "o"), ("as", "o"), ("es", ""), ("is", "l"), ("ns", "m"), ("a", ""), ("as", ""),
        ("esa", "ês"),
    ],
    ending_letters: "aeiouslmn",
    invariable: WordList("chave padrão web online offline extra simples laranja rosa cinza"),
    false_plurals: WordList("ás ês ís us ss lápis tênis oásis ônus atlas pires cais"),
    contractions: &[
        "do da dos das", "no na nos nas", "ao à aos às", "pelo pela pelos pelas", "dum duma duns dumas",
        "num numa nuns numas", "deste desta destes destas", "neste nesta nestes nestas",
        "desse dessa desses dessas", "nesse nessa nesses nessas", "daquele daquela daqueles daquelas",
        "naquele naquela naqueles naquelas", "àquele àquela àqueles àquelas",
    ],
    determiners: &[
        "o a os as", "um uma uns umas", "este esta estes estas", "esse essa esses essas",
        "aquele aquela aqueles aquelas", "meu minha meus minhas", "teu tua teus tuas", "seu sua seus suas",
        "nosso nossa nossos nossas", "nenhum nenhuma nenhuns nenhumas", "algum alguma alguns algumas",
        "outro outra outros outras", "cujo cuja cujos cujas", "muito muita muitos muitas",
        "quanto quanta quantos quantas", "- - vários várias", "- - dois duas", "cada cada - -",
        "qualquer qualquer quaisquer quaisquer",
    ],
    predeterminers: &[
        "todo toda todos todas", "- - ambos ambas",
    ],
    adjectives_before: &[
        "bom boa bons boas", "mau má maus más", "novo nova novos novas",
        "primeiro primeira primeiros primeiras", "último última últimos últimas",
        "mesmo mesma mesmos mesmas", "próximo próxima próximos próximas",
        "próprio própria próprios próprias",
    ],
    elisions: WordList(""),
    shape: |_, _| Shape::Plain,
    agreement: concord::Tables {
        adjective_endings: &[
            "~eu ~eia ~eus ~eias", "~ão ~ã ~ães ~ãs", "~ês ~esa ~eses ~esas", "~or ~ora ~ores ~oras", "~ol ~ola ~óis ~olas",
            "~o ~a ~os ~as",
        ],
        participle_endings: &["~ado ~ada ~ados ~adas", "~ido ~ida ~idos ~idas", "~ído ~ída ~ídos ~ídas"],
        common_plurals: &[("s", ""), ("es", ""), ("is", "l"), ("eis", "il"), ("ns", "m")],
        shortened: WordList(""),
        verb_endings: &[("a", "ar"), ("a", "er"), ("a", "ir")],
        personal_pronouns: &[
            "ele ela eles elas", "dele dela deles delas", "nele nela neles nelas", "lo la los las",
        ],
        object_pronouns: &["o a os as"],
        other_pronouns: &[
            "o_qual a_qual os_quais as_quais", "do_qual da_qual dos_quais das_quais",
            "no_qual na_qual nos_quais nas_quais", "ao_qual à_qual aos_quais às_quais",
            "pelo_qual pela_qual pelos_quais pelas_quais",
        ],
        relative_pronouns: WordList("que qual quais"),
        copulas: WordList("é são era eram foi foram será serão seria seriam seja sejam for forem fosse fossem ser serem sendo \
             sido está estão estava estavam esteve estará estarão estiver estiverem esteja estejam estar fica ficam ficou \
             ficaram ficar ficará parece parecem parecia permanece permanecem permaneceu continua continuam tornou tornar"),
        auxiliaries: WordList("tem têm tinha tinham terá terão teria teriam tenha tenham tiver ter tendo havia haviam"),
        agrees_with_object: false,
        adverbs: WordList("~mente ainda agora bastante bem já mais mal menos muito não pouco quase sempre também tão"),
        conjunctions: WordList("e ou mas"),
        numerals: WordList("três quatro cinco seis sete oito nove dez doze vinte cem mil"),
    },
    pronouns: WordList("ele ela eles elas dele dela deles delas nele nela lo la los las que qual quais cujo cuja"),
    prepositions: WordList("a após até com contra de desde em entre para perante por sem sob sobre"),
    links: &[
        WordList("de a com contra em para por sobre"),
        WordList("do ao no pelo com_o contra_o para_o sobre_o"),
        WordList("da à na pela com_a contra_a para_a sobre_a"),
        WordList("dos aos nos pelos com_os contra_os para_os sobre_os"),
        WordList("das às nas pelas com_as contra_as para_as sobre_as"),
    ],
    function_words: WordList("e ou mas que se não como quando onde porque ele ela eles elas você isso isto é são está estão foi \
         foram ser será tem têm há pode podem deve devem mais já"),
    infinitives: WordList("ar er ir por"),
    is_reflexive: |verb| verb.ends_with("-se"),
    conjugate: |target| VERBS.paradigm(target),
    noun_stand_ins: &[
        (Masculine, ["system", "sistema", "sistemas"]), (Masculine, ["product", "produto", "produtos"]),
        (Masculine, ["element", "elemento", "elementos"]), (Masculine, ["object", "objeto", "objetos"]),
        (Masculine, ["engine", "motor", "motores"]), (Masculine, ["tourism", "turismo", ""]),
        (Masculine, ["alcohol", "álcool", ""]), (Feminine, ["machine", "máquina", "máquinas"]),
        (Feminine, ["strategy", "estratégia", "estratégias"]),
        (Feminine, ["tool", "ferramenta", "ferramentas"]), (Feminine, ["company", "empresa", "empresas"]),
        (Feminine, ["area", "área", "áreas"]), (Feminine, ["energy", "energia", ""]),
        (Feminine, ["music", "música", ""]),
    ],
    other_stand_ins: &[
        (Verb, "install", "instalar"), (Verb, "modify", "modificar"), (Verb, "define", "definir"),
        (Verb, "verify", "verificar"), (Adjective, "modern", "moderno"),
        (Adjective, "specific", "específico"), (Adjective, "new", "novo"),
    ],
};

const PLURALS: Changes = Changes(
    "mão:mãos órgão:órgãos grão:grãos cidadão:cidadãos órfão:órfãos pão:pães alemão:alemães capitão:capitães \
     ão:ões ão:ães ão:ãos m:ns vel:veis túnel:túneis el:éis ol:óis átil:áteis útil:úteis ácil:áceis \
     ícil:íceis óssil:ósseis íssil:ísseis êxtil:êxteis ágil:ágeis értil:érteis mail:mails il:is l:is ês:eses \
     gás:gases país:países s:s x:x raiz:raízes caráter:caracteres r:res z:zes :s",
);
