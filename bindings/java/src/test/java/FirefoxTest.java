import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.termweave.Model;
import org.termweave.Options;
import org.termweave.Request;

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
}
