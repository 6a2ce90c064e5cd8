using System.Text;

namespace Termweave.Tests;

/// <summary>What a host with its own decoder uses.</summary>
internal static class HostedTests
{
    public static void TheEditorRefusesEosUntilTheTermIsWritten()
    {
        static (byte[], bool) Token(string text) => (Encoding.UTF8.GetBytes(text.Trim()), text != text.Trim());

        using var vocabulary = new Vocabulary([Token(""), Token(" Ven"), Token("til"), Token(" Hahn")], end: 0);
        using var editor = new Editor(vocabulary, 2, new TextSpan(0, 1));
        Fails(Status.InvalidArgument, "negative", () => editor.AddConstraint(new TextSpan(0, 1), [-1]));
        editor.AddConstraint(new TextSpan(0, 1), [1, 2]);
        editor.Forbid("Hahn");
        editor.SetLengthLimit(10);
        for (int token = 1; token <= 2; token++)
        {
            float[] scores = [-1, -1, -1, -1];
            Fails(Status.InvalidArgument, "behind", () => editor.Revise(0, scores, [1, 0], [1]));
            editor.Revise(0, scores, [1, 0]);
            True(float.IsNegativeInfinity(scores[0]) && !float.IsInfinity(scores[token]) && !editor.MayEnd(0));
            editor.Advance((0, token));
        }
        editor.Revise(0, [-1, -1, -1, -1], [0, 1], [1, 0]);
        True(editor.MayEnd(0));
        Equal(new Placement(0, 0, new TextSpan(0, 2)), editor.Placements(0).Single());
    }

    public static void EtmPhrasesAddUpToTheSentence()
    {
        using var etm = new Etm(Given("ETM"));
        using var sentence = new EtmSentence(etm, "the valve");
        using EtmPhrase article = new(etm, "the", "das", (0, 0)), noun = new(etm, "valve", "Ventil", (0, 0));
        EtmStep first = sentence.Extend(default, article, 0), second = sentence.Extend(first.State, noun, 1);
        double sum = first.Scores.Edtm + second.Scores.Edtm + sentence.Finish(second.State).Edtm;
        True(sum < 0 && noun.Estimate().EitmReverse < 0);
        True(Math.Abs(etm.Score("the valve", "das Ventil", (0, 0), (1, 1)).Edtm - sum) < 1e-4, sum);
        True(first.State == sentence.Extend(default, article, 0).State && first.State != second.State);
    }
}
