package dev.steward.kit.language;

import static java.util.stream.Collectors.joining;

import com.ibm.icu.text.Transliterator;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts text into its smallest pieces: words, single ideographs, numbers and symbols. */
public final class Lexer {
    private static final Pattern PIECE = Pattern.compile("""
            (?<digits>
                \\d{1,3} (?:[,，]\\d{3}){1,4} (?:\\.\\d++)? (?!\\d)   # 1,280.50
              | \\d{1,3} (?:\\.\\d{3}){0,4} ,\\d{1,2} (?![\\d.:/])     # 1.280,50
              | \\d++ (?:\\.\\d++){0,2}                              # 45.5, 2027.1.2
              | (?<![\\p{L}\\d.]) \\.\\d++ )
            | (?<ideograph> \\p{IsHan} )
            | (?<letters> 's\\b | [\\p{L}\\p{M}&&[^\\p{IsHan}\\uFE0F]]++ (?:'(?!s\\b)[a-z]++)? )
            | \\n | \\S
            """, Pattern.COMMENTS);

    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern INVISIBLE = Pattern.compile("[\\u200B\\uFEFF\\u200E\\u200F]");
    private static final Map<Integer, Integer> SIMPLIFIED = new ConcurrentHashMap<>();

    private Lexer() {}

    public static Sentence split(String message) {
        String text = plain(message);
        String folded = fold(text);
        List<Token> tokens = new ArrayList<>();
        int previousEnd = -1;
        for (Matcher piece = PIECE.matcher(folded); piece.find(); previousEnd = piece.end()) {
            Token.Shape shape = piece.start("digits") >= 0
                    ? Token.Shape.DIGITS
                    : piece.start("ideograph") >= 0
                            ? Token.Shape.IDEOGRAPHS
                            : piece.start("letters") >= 0 ? Token.Shape.LETTERS : Token.Shape.SYMBOL;
            tokens.add(new Token(
                    piece.start(), piece.end(), piece.group(), shape, piece.start() == previousEnd, Map.of()));
        }
        return new Sentence(text, tokens);
    }

    /** The form in which two names are compared: width, case, script variant and spacing make no difference. */
    public static String key(String name) {
        return SPACES.matcher(folded(name).strip()).replaceAll(" ");
    }

    /** The same, with its spaces and lines kept. */
    public static String folded(String text) {
        return fold(plain(text));
    }

    /** The language to reply in, if the text shows one. */
    public static Optional<Locale> languageOf(String text) {
        if (text.codePoints().anyMatch(Character::isIdeographic)) {
            return Optional.of(Locale.CHINESE);
        }
        return text.codePoints().anyMatch(Character::isLetter) ? Optional.of(Locale.ENGLISH) : Optional.empty();
    }

    /** The Chinese comma is kept: unlike the plain one, it is never a decimal mark. */
    private static String plain(String text) {
        String normal = Arrays.stream(text.split("，", -1))
                .map(part -> Normalizer.normalize(part, Normalizer.Form.NFKC))
                .collect(joining("，"))
                .replace('’', '\'');
        return INVISIBLE.matcher(normal).replaceAll("");
    }

    /** Keeps every character in its place, so that a token's offsets fit the text as typed. */
    private static String fold(String text) {
        var folded = new StringBuilder(text.length());
        text.codePoints().forEach(character -> {
            int plain = Character.isIdeographic(character)
                    ? SIMPLIFIED.computeIfAbsent(character, Simplifier::simplify)
                    : Character.toLowerCase(character);
            folded.appendCodePoint(Character.charCount(plain) == Character.charCount(character) ? plain : character);
        });
        return folded.toString();
    }

    /** Apart, so that its tables load with the first ideograph. */
    private static final class Simplifier {
        private static final Transliterator ICU = Transliterator.getInstance("Traditional-Simplified");

        /** Pairs that ICU leaves apart: written Cantonese's particles, and 帐 for 账. */
        private static final String VARIANTS = "咗了嘅的冇没唔不畀给俾给佢他喺在帐账歺餐";

        static int simplify(int character) {
            int simple = ICU.transliterate(Character.toString(character)).codePointAt(0);
            int variant = VARIANTS.indexOf(simple);
            return variant % 2 == 0 ? VARIANTS.charAt(variant + 1) : simple;
        }
    }
}
