package dev.steward.finance.statement.read;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.policy.json.Json;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A table's headings, by meaning.
 *
 * @param index of its line, or -1 for a table that has none
 * @param names the headings, in the form in which they are compared
 */
record Header(int index, List<String> names, Map<Role, Integer> columns, Profile profile) {
    static final int LONGEST_PREAMBLE = 80;
    private static final Properties KNOWN = Cue.load("columns");
    private static final Pattern UNIT =
            Pattern.compile("\\((元|人民币|rmb|[a-z]{3}|\\p{Sc})\\)|\\b(in |en )?(eur|euros?|usd|gbp|chf|cny|hkd)$");

    /** The line near the top that names most roles, if it names a day and an amount. */
    static Optional<Header> find(List<Line> lines, List<Profile> profiles) {
        return IntStream.range(0, Math.min(lines.size(), LONGEST_PREAMBLE))
                .filter(index -> lines.get(index).cells().size() > 1)
                .mapToObj(index -> of(index, lines.get(index), profiles))
                .filter(Header::isUsable)
                .max(comparingInt((Header header) -> header.columns.size()).thenComparing(header -> -header.index));
    }

    private static Header of(int index, Line line, List<Profile> profiles) {
        List<String> names = line.cells().stream().map(Header::name).toList();
        Profile profile = profiles.stream()
                .filter(each -> each.headings().stream().map(Header::name).allMatch(names::contains))
                .findFirst()
                .orElse(Profile.NONE);
        Map<Role, Integer> columns = new EnumMap<>(Role.class);
        Map<Role, String> stated = requireNonNullElse(profile.columns(), Map.of());
        stated.forEach((role, heading) -> claim(columns, role, names, name(heading)::equals));
        for (Role role : Role.values()) {
            for (String known : KNOWN.getProperty(Json.name(role)).split(",", -1)) {
                claim(columns, role, names, known::equals);
            }
        }
        for (Role role : Role.values()) {
            String like = KNOWN.getProperty(Json.name(role) + ".like");
            if (like != null) {
                Predicate<String> alike = Pattern.compile(like).asPredicate();
                claim(
                        columns,
                        role,
                        names,
                        name -> name.length() < 40 && !name.matches(".*\\d{2}.*") && alike.test(name));
            }
        }
        return new Header(index, names, columns, profile);
    }

    private static void claim(Map<Role, Integer> columns, Role role, List<String> names, Predicate<String> fits) {
        for (int column = 0; column < names.size() && !columns.containsKey(role); column++) {
            if (!columns.containsValue(column) && fits.test(names.get(column))) {
                columns.put(role, column);
            }
        }
    }

    /** Of a heading in two languages, the Chinese is kept. */
    private static String name(String heading) {
        String name = UNIT.matcher(Cue.fold(heading)).replaceFirst("").replaceAll("[^\\p{L}\\d]", "");
        return name.matches(".*\\p{IsHan}.*") ? name.replaceAll("[a-z]", "") : name;
    }

    /** Some banks give no headings. Then each line must have a day, and first of its numbers, the amount. */
    static Optional<Header> guess(List<Line> lines) {
        List<Line> sample = lines.stream()
                .filter(line -> line.cells().size() > 2)
                .limit(LONGEST_PREAMBLE)
                .toList();
        int width = sample.stream().mapToInt(line -> line.cells().size()).max().orElse(0);
        Map<Role, Integer> columns = new EnumMap<>(Role.class);
        int wordiest = 0;
        for (int column = 0; column < width; column++) {
            int at = column;
            List<String> cells = sample.stream().map(line -> line.at(at)).toList();
            int letters = String.join("", cells).replaceAll("\\P{L}", "").length();
            if (cells.stream().allMatch(Days::hasYear)) {
                columns.putIfAbsent(Role.DATE, column);
            } else if (cells.stream().anyMatch(cell -> cell.matches("[^\\p{L}]*\\d[.,]\\d\\d\\W?"))) {
                boolean first = !columns.containsKey(Role.AMOUNT);
                if (first && cells.contains("")) {
                    return Optional.empty();
                }
                columns.put(first ? Role.AMOUNT : Role.BALANCE, column);
            } else if (letters > wordiest) {
                wordiest = letters;
                columns.put(Role.DETAIL, column);
            }
        }
        return Optional.of(new Header(-1, List.of(columns.toString()), columns, Profile.NONE))
                .filter(Header::isUsable);
    }

    private boolean isUsable() {
        return has(Role.DATE) && (has(Role.AMOUNT) || isTwoSided());
    }

    boolean has(Role role) {
        return columns.containsKey(role);
    }

    boolean isTwoSided() {
        return has(Role.OUT) && has(Role.IN);
    }

    int column(Role role) {
        return columns.getOrDefault(role, -1);
    }

    /** The same whatever the order of the columns. */
    String layout() {
        return names.stream().filter(name -> !name.isEmpty()).sorted().collect(joining(","));
    }

    boolean isRepeatedBy(Line line) {
        int date = column(Role.DATE);
        return index >= 0 && name(line.at(date)).equals(names.get(date));
    }
}
