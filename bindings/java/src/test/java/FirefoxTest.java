import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.termweave.Formality;
import org.termweave.Model;
import org.termweave.Options;
import org.termweave.Request;
import org.termweave.Translation;

class FirefoxTest {
    private static String translate(String from, String to, String text, String source, String target) {
        try (Model model = Model.load(Fixtures.path("firefox").resolve(from + to), Options.builder().build())) {
            return model.translate(Request.builder(from, to, text).term(source, target).build()).text();
        }
    }

    @Test
    void translatesThereAndBackWithATerm() {
        String portuguese = translate("en", "pt", "Clean the window now.", "window", "escotilha");
        assertTrue(portuguese.contains("escotilha agora"), portuguese);
        String english = translate("pt", "en", portuguese, "escotilha", "porthole");
        assertTrue(english.contains("the porthole "), english);
    }

    @Test
    void twoModelsGoThroughEnglishWithAnAddressAndALimit() {
        Path first = Fixtures.path("firefox").resolve("pten");
        try (Model both = Model.loadThroughEnglish(first, Fixtures.path("model"), Options.builder().build())) {
            Request.Builder request = Request.builder("pt", "de", "Você pode abrir a janela.");
            Translation found = both.translate(request.formality(Formality.INFORMAL).maxLength(5).build());
            assertTrue(found.text().contains("kannst"), found.text());
            assertEquals(1, found.warningDetails().size());
            assertEquals("too_long", found.warningDetails().get(0).code());
        }
    }
}
