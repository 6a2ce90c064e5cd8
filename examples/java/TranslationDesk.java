import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.GridLayout;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import javax.swing.SwingWorker;
import javax.swing.table.DefaultTableModel;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultHighlighter.DefaultHighlightPainter;
import org.termweave.Cancellation;
import org.termweave.Model;
import org.termweave.Request;
import org.termweave.Span;
import org.termweave.TermReport;
import org.termweave.Translation;

/** A desktop window that translates off the UI thread, can be cancelled, and marks each term on both sides. */
public final class TranslationDesk {
    private static final Color[] TERM_COLOURS = {new Color(0xffe08a), new Color(0xb5e8c3), new Color(0xbcd9ff)};

    final JTextArea source = textArea(
            "The pump stops when the relief valve opens. Replace the gasket before you restart the system.");
    final JTextArea target = textArea("");
    final DefaultTableModel terms = new DefaultTableModel(
            new String[][] {{"relief valve", "Überdruckventil"}, {"gasket", "Flachdichtung"}, {"system", "Aggregat"}},
            new String[] {"English", "German"});
    final JButton translate = new JButton("Translate");
    final JButton cancel = new JButton("Cancel");
    final JLabel status = new JLabel("Ready");

    private final JTable table = new JTable(terms);
    private final Model model;
    private Cancellation cancellation;

    TranslationDesk(Model model) {
        this.model = model;
        target.setEditable(false);
        table.setRowHeight(22);
        translate.addActionListener(event -> start());
        cancel.addActionListener(event -> cancellation.cancel());
        setBusy(false);
    }

    public static void main(String[] arguments) {
        if (arguments.length != 1) {
            System.err.println("usage: TranslationDesk MODEL_FOLDER");
            System.exit(2);
        }
        Model model = Model.load(Path.of(arguments[0]));
        SwingUtilities.invokeLater(() -> new TranslationDesk(model).open());
    }

    private void start() {
        if (table.isEditing()) {
            table.getCellEditor().stopCellEditing();
        }
        cancellation = new Cancellation();
        Request.Builder request = Request.builder("en", "de", source.getText())
                .cancellation(cancellation)
                .progress((done, total) -> SwingUtilities.invokeLater(() -> status.setText(done + " of " + total)));
        for (int row = 0; row < terms.getRowCount(); row++) {
            if (!cell(row, 0).isEmpty() && !cell(row, 1).isEmpty()) {
                request.term(cell(row, 0), cell(row, 1));
            }
        }
        target.setText("");
        source.getHighlighter().removeAllHighlights();
        target.getHighlighter().removeAllHighlights();
        status.setText("Translating");
        setBusy(true);
        new SwingWorker<Translation, Void>() {
            @Override
            protected Translation doInBackground() {
                return model.translate(request.build());
            }

            @Override
            protected void done() {
                setBusy(false);
                cancellation.close();
                try {
                    show(get());
                } catch (ExecutionException failure) {
                    status.setText(failure.getCause().getMessage());
                } catch (InterruptedException | BadLocationException impossible) {
                    throw new IllegalStateException(impossible);
                }
            }
        }.execute();
    }

    private void show(Translation translation) throws BadLocationException {
        target.setText(translation.text());
        int applied = 0;
        for (TermReport term : translation.terms()) {
            if (term.status() == TermReport.Status.APPLIED) {
                Color colour = TERM_COLOURS[applied++ % TERM_COLOURS.length];
                highlight(source, term.sourceSpan().orElseThrow(), colour);
                highlight(target, term.targetSpan().orElseThrow(), colour);
            }
        }
        status.setText("Terms applied: " + applied + ". " + String.join(" ", translation.warnings()));
    }

    /** Spans index the Java string, just as Swing's positions do. */
    private static void highlight(JTextArea area, Span span, Color colour) throws BadLocationException {
        area.getHighlighter().addHighlight(span.start(), span.end(), new DefaultHighlightPainter(colour));
    }

    private String cell(int row, int column) {
        return Objects.toString(terms.getValueAt(row, column), "").strip();
    }

    private void setBusy(boolean busy) {
        source.setEditable(!busy);
        translate.setEnabled(!busy);
        cancel.setEnabled(busy);
    }

    JFrame open() {
        JButton addTerm = new JButton("Add term");
        addTerm.addActionListener(event -> terms.addRow(new String[2]));
        JPanel buttons = new JPanel();
        buttons.add(addTerm);
        buttons.add(translate);
        buttons.add(cancel);
        JPanel bar = new JPanel(new BorderLayout());
        bar.setBorder(BorderFactory.createEmptyBorder(0, 8, 0, 0));
        bar.add(status);
        bar.add(buttons, BorderLayout.EAST);

        JPanel texts = new JPanel(new GridLayout(1, 2));
        texts.add(titled("English", source));
        texts.add(titled("German", target));
        JPanel body = new JPanel(new GridLayout(2, 1));
        body.setPreferredSize(new Dimension(760, 280));
        body.add(texts);
        body.add(titled("Terms", table));

        JFrame frame = new JFrame("termweave");
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.add(body);
        frame.add(bar, BorderLayout.SOUTH);
        frame.pack();
        frame.setVisible(true);
        return frame;
    }

    private static JComponent titled(String title, JComponent content) {
        JScrollPane pane = new JScrollPane(content);
        pane.setBorder(BorderFactory.createTitledBorder(title));
        return pane;
    }

    private static JTextArea textArea(String text) {
        JTextArea area = new JTextArea(text);
        area.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 16));
        area.setLineWrap(true);
        area.setWrapStyleWord(true);
        return area;
    }
}
