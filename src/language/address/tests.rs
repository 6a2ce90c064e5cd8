//! Each line has a source, its translation in one form, and the same in the other. There is no lexicon, and no link.

use super::{Changes, Form, Sentence, marks};
use crate::language;
use crate::language::dictionary::Dictionary;

/// The text in a form, and the forms that its words showed.
fn rewritten(to: &str, source: &str, text: &str, form: Form) -> (String, Vec<Form>) {
    let (language, cues) = (language::of(to), language::of("en").cues(source).unwrap());
    let (address, mut changes) = (language.address().unwrap(), Changes::default());
    let rules = language.morphology().map_or(&[][..], |morphology| morphology.rules());
    let sentence = Sentence::new(text, &[], &cues, Dictionary { lexicon: None, rules });
    match form {
        Form::Formal => address.make_formal(&sentence, &mut changes),
        Form::Informal => address.make_informal(&sentence, &mut changes),
    }
    let mut text = text.to_owned();
    changes.edits(&sentence).into_iter().rev().for_each(|(span, new)| text.replace_range(span, &new));
    (text, marks(address, &sentence).map(|(_, form)| form).collect())
}

fn assert_becomes(to: &str, form: Form, lines: &str) {
    let mut wrong = Vec::new();
    for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let [source, text, expected] = Vec::from_iter(line.split(" | "))[..] else { panic!("{line}") };
        let expected = if expected == "=" { text } else { expected };
        let (found, _) = rewritten(to, source, text, form);
        let (again, shown) = rewritten(to, source, expected, form);
        if found != expected || again != expected || shown.iter().any(|own| *own != form) {
            wrong.push(format!("{text} -> {found} -> {again} {shown:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn german_verbs_follow_du_in_each_order_of_words() {
    let lines = "
        You see your data. | Sie sehen Ihre Daten. | Du siehst deine Daten.
        Do you read it? | Lesen Sie es? | Liest du es?
        If you hold it, you lose it. | Wenn Sie es halten, verlieren Sie es. | Wenn du es hältst, verlierst du es.
        If you leave, take it. | Wenn Sie gehen, nehmen Sie es mit. | Wenn du gehst, nimm es mit.
        Please sign in and switch. | Bitte melden Sie sich an und wechseln Sie. | Bitte melde dich an und wechsle.
        Look at the list. | Sehen Sie sich die Liste an. | Sieh dir die Liste an.
        Say if you want to open or edit it. | Sagen Sie, ob Sie es öffnen oder ändern wollen. | Sage, ob du es öffnen oder ändern willst.
        Go by clicking Pause. | Indem Sie auf „Pause“ klicken. | Indem du auf „Pause“ klickst.
        You have it and must keep it. | Sie haben es und müssen es behalten. | Du hast es und musst es behalten.
        We ask you to sign in. | Wir bitten Sie, sich anzumelden. | Wir bitten dich, dich anzumelden.
        These rules protect you. | Diese Regeln schützen Sie. | Diese Regeln schützen dich.
        Go by writing short, clear texts. | Indem Sie kurze, klare Texte schreiben. | Indem du kurze, klare Texte schreibst.
        If you open the file that is new. | Wenn Sie die Datei, die neu ist, öffnen. | Wenn du die Datei, die neu ist, öffnest.
        It can wait and tell you. | Es kann warten und Sie informieren. | Es kann warten und dich informieren.
        You choose who can find you. | Sie wählen, wer Sie finden kann. | Du wählst, wer dich finden kann.
        By going you agree. | Wenn Sie gehen, stimmen Sie zu. | Wenn du gehst, stimmst du zu.
        Chat with yourself whenever you want. | Reden Sie mit sich, wann immer Sie wollen. | Rede mit dir, wann immer du willst.
        Others use it to meet you. | Andere nutzen es, um sich mit Ihnen zu treffen. | Andere nutzen es, um sich mit dir zu treffen.
        People who know it reach you if you call. | Leute, die es kennen, erreichen Sie, wenn Sie rufen. | Leute, die es kennen, erreichen dich, wenn du rufst.
        See games that connect you. | Sehen Sie Spiele, die Sie verbinden. | Sieh Spiele, die dich verbinden.
        To save and sync, you need it. | Um zu sichern, brauchen Sie es. | Um zu sichern, brauchst du es.
        See the manual. | Mehr finden Sie im Handbuch. | Mehr findest du im Handbuch.
        You can go. | Du können gehen. | Du kannst gehen.
        YOU ARE HERE | SIE SIND HIER | DU BIST HIER
        They will call you. | Sie werden Sie anrufen. | Sie werden dich anrufen.
        They can open their files. | Sie können ihre Dateien öffnen. | =
        Their files are safe. | Ihre Dateien sind sicher. | =
        Save | Speichern | =";
    assert_becomes("de", Form::Informal, lines);
}

#[test]
fn french_tells_the_roles_of_vous_apart() {
    let lines = "
        You could sign in. | Vous pourriez vous inscrire. | Tu pourrais t'inscrire.
        Do you take it? | Le prenez-vous ? | Le prends-tu ?
        Sign in and choose. | Connectez-vous et choisissez. | Connecte-toi et choisis.
        Don't worry. | Ne vous inquiétez pas. | Ne t'inquiète pas.
        If you open it and click, you will see. | Si vous l'ouvrez et cliquez, vous verrez. | Si tu l'ouvres et cliques, tu verras.
        It is for you. | C'est pour vous. | C'est pour toi.
        You must come. | Il faut que vous veniez. | Il faut que tu viennes.
        Your page, your address, your files | Votre version, votre adresse, vos fichiers | Ta version, ton adresse, tes fichiers
        Please sign in and try it. | Veuillez vous connecter et le tester. | Connecte-toi et teste-le.
        Please do not open it. | Veuillez ne pas appuyer. | N'appuie pas.
        You are signed in. | Vous êtes connectés. | Tu es connecté.
        You are not here. | Tu ne sont pas ici. | Tu n'es pas ici.
        You will not go. | Vous n'allez pas partir. | Tu ne vas pas partir.
        Please send only photos. | Veuillez n'envoyer que des photos. | N'envoie que des photos.
        The date is at home. | Le rendez-vous est chez lui. | =
        The copies made | Les copies faites | =";
    assert_becomes("fr", Form::Informal, lines);
}

#[test]
fn romanian_tells_moods_and_cases_apart() {
    let lines = "
        If you want, select it. | Dacă doriți, selectați-o. | Dacă dorești, selecteaz-o.
        You select the file. | Selectați fișierul. | Selectezi fișierul.
        Do not close it. | Nu închideți fereastra. | Nu închide fereastra.
        Please close it. | Vă rog să îl închideți. | Te rog să îl închizi.
        Save your work. | Salvați-vă munca. | Salvează-ți munca.
        You have signed in. | V-ați conectat. | Te-ai conectat.
        You are signed in. | Sunteți conectați. | Ești conectat.
        Your account and your list are for you. | Contul dvs. și lista d-voastră sunt pentru dumneavoastră. | Contul tău și lista ta sunt pentru tine.
        Check your blocked users. | Verificați utilizatorii blocați. | Verifică utilizatorii blocați.
        It is between you and us. | Este între dvs. și noi. | Este între tine și noi.
        Subscribers | Abonați | =";
    assert_becomes("ro", Form::Informal, lines);
    let lines = "
        You can sync your list. | Poți să-ți sincronizezi lista ta. | Puteți să vă sincronizați lista dumneavoastră.
        You have signed in. | Te-ai conectat. | V-ați conectat.
        Save your work. | Salvează-ți munca. | Salvați-vă munca.
        Save | Salvează | =";
    assert_becomes("ro", Form::Formal, lines);
}

#[test]
fn portuguese_changes_only_the_readers_third_person() {
    let lines = "
        You did it for you. | Você fez isso para você. | Fizeste isso para ti.
        If you sign in, open your list. | Se você se conectar, abra a sua lista. | Se te conectares, abre a tua lista.
        Do not close the list. | Não feche a lista. | Não feches a lista.
        Click the link and sign in. | Clique no link e conecte-se. | Clica no link e conecta-te.
        We talk with you. | Falamos com você. | Falamos contigo.
        We will notify you. | Vamos notificá-lo. | Vamos notificar-te.
        You can change its name. | Você pode mudar seu nome. | Podes mudar seu nome.
        Lest you forget. | Para que você te esqueça. | Para que te esqueças.
        You can go. | Tu pode ir. | Podes ir.
        They can follow you. | Eles podem segui-lo. | Eles podem seguir-te.
        It lets you open it. | Permite abri-lo. | =
        She lost her key. | Ela perdeu sua chave. | =
        Display name | Nome de exibição | =
        Set | Série | =";
    assert_becomes("pt", Form::Informal, lines);
}

#[test]
fn no_run_of_words_panics() {
    let words = [
        ("de", "Sie du sich Ihr und , können klicken dass die zu \" - bitte ?"),
        ("fr", "vous votre veuillez ne et , avez rendez - se ouvrir ' . que"),
        ("ro", "vă v dvs d voastră - ați nu și , te ai selectați tău să ."),
        ("pt", "você se com - lo e , pode clique seu não o quer favor"),
    ];
    for (to, words) in words {
        let words = Vec::from_iter(words.split(' '));
        // Each run of up to three words.
        for number in 0..words.len().pow(3) {
            let run = [1, words.len(), words.len().pow(2)].map(|place| words[number / place % words.len()]);
            let text = run.join(" ").replace(" - ", "-").replace(" ,", ",");
            let form = if number % 5 == 0 { Form::Formal } else { Form::Informal };
            let (found, _) = rewritten(to, "Open it if you let us help you.", &text, form);
            assert!(found.len() < 4 * text.len() + 20, "{text} -> {found}");
        }
    }
}
