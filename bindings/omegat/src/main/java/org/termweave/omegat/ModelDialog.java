package org.termweave.omegat;

import java.awt.BorderLayout;
import java.awt.Window;
import java.io.IOException;
import javax.swing.JButton;
import javax.swing.JFileChooser;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JTextField;

/** Asks for the model folder. */
final class ModelDialog {
    private static final String TITLE = "termweave model";

    private ModelDialog() {}

    /** Says whether a choice was saved. */
    static boolean show(Window parent) {
        try {
            JTextField folder = new JTextField(ModelFolders.chosen(), 40);
            Object[] content = {"The model folder. Leave it empty to use the best model in termweave's cache.",
                withBrowseButton(folder)};
            if (JOptionPane.showConfirmDialog(parent, content, TITLE, JOptionPane.OK_CANCEL_OPTION,
                    JOptionPane.PLAIN_MESSAGE) != JOptionPane.OK_OPTION) {
                return false;
            }
            ModelFolders.choose(folder.getText().strip());
            return true;
        } catch (IOException failure) {
            JOptionPane.showMessageDialog(parent, failure.toString(), TITLE, JOptionPane.ERROR_MESSAGE);
            return false;
        }
    }

    private static JPanel withBrowseButton(JTextField folder) {
        JButton browse = new JButton("Browse...");
        browse.addActionListener(event -> {
            JFileChooser chooser = new JFileChooser(folder.getText());
            chooser.setFileSelectionMode(JFileChooser.DIRECTORIES_ONLY);
            if (chooser.showOpenDialog(browse) == JFileChooser.APPROVE_OPTION) {
                folder.setText(chooser.getSelectedFile().getPath());
            }
        });
        JPanel row = new JPanel(new BorderLayout(6, 0));
        row.add(folder, BorderLayout.CENTER);
        row.add(browse, BorderLayout.LINE_END);
        return row;
    }
}
