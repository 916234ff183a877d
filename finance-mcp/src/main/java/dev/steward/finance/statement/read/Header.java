package dev.steward.finance.statement.read;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.policy.json.Json;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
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
    /** Enough for headings on each page of the longest PDF, and a bound on the work that a file of words can cause. */
    private static final int MOST_TRIED = 5_000;

    private static final Properties KNOWN = Cue.load("columns");
    private static final Map<Role, List<String>> USUAL = byRole("", list -> List.of(list.split(",", -1)));
    private static final Map<Role, Predicate<String>> ALIKE =
            byRole(".like", like -> Pattern.compile(like).asPredicate());
    private static final Pattern PROSE = Pattern.compile("^.{40}|\\d{2}");
    private static final Pattern SIGNS = Pattern.compile("[^\\p{L}\\d]");
    private static final Pattern CHINESE = Pattern.compile("\\p{IsHan}");
    private static final Pattern UNIT =
            Pattern.compile("\\((?:元|人民币|rmb|([a-z]{3})|\\p{Sc})\\)|\\b(in |en )?(eur|euros?|usd|gbp|chf|cny|hkd)$");

    private static <T> Map<Role, T> byRole(String suffix, Function<String, T> parse) {
        Map<Role, T> parsed = new EnumMap<>(Role.class);
        for (Role role : Role.values()) {
            Optional.ofNullable(KNOWN.getProperty(Json.name(role) + suffix))
                    .ifPresent(value -> parsed.put(role, parse.apply(value)));
        }
        return parsed;
    }

    /** The line near the top that names most roles, if it names a day and an amount. */
    static Optional<Header> find(List<Line> lines, List<Profile> profiles) {
        return IntStream.range(0, Math.min(lines.size(), LONGEST_PREAMBLE))
                .filter(index -> lines.get(index).cells().size() > 1)
                .mapToObj(index -> of(index, lines.get(index), profiles))
                .filter(Header::isUsable)
                .max(comparingInt((Header header) -> header.columns.size()).thenComparing(header -> -header.index));
    }

    /** Of each table in turn. Where no figures part two lines of headings, they are one table's, in two languages. */
    static List<Header> all(List<Line> lines, List<Profile> profiles) {
        int first = find(lines, profiles).map(Header::index).orElse(-1);
        List<Header> headers = new ArrayList<>();
        boolean parted = true;
        for (int index = 0, tried = 0; index < lines.size() && tried < MOST_TRIED; index++) {
            Line line = lines.get(index);
            if (index != first && line.hasFigures()) {
                parted = true;
            } else if (line.cells().size() > 1) {
                tried++;
                Header header = of(index, line, profiles);
                if (header.isUsable() && parted) {
                    headers.add(header);
                    parted = false;
                } else if (header.isUsable()
                        && header.columns.size()
                                > headers.get(headers.size() - 1).columns.size()) {
                    headers.set(headers.size() - 1, header);
                }
            }
        }
        return headers;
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
        USUAL.forEach((role, usual) ->
                usual.stream().filter(names::contains).forEach(known -> claim(columns, role, names, known::equals)));
        ALIKE.forEach((role, alike) ->
                claim(columns, role, names, name -> !PROSE.matcher(name).find() && alike.test(name)));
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
        // "(usd)" is a unit, but "(tip)" makes another heading of it.
        String bare = UNIT.matcher(Cue.fold(heading))
                .replaceFirst(unit -> unit.group(1) == null || Figures.isCurrencyCode(unit.group(1)) ? "" : "$0");
        String name = SIGNS.matcher(bare).replaceAll("");
        return CHINESE.matcher(name).find() ? name.replaceAll("[a-z]", "") : name;
    }

    boolean isUsable() {
        return has(Role.DATE) && (has(Role.AMOUNT) || isTwoSided());
    }

    boolean isDescribed() {
        return has(Role.PARTY) || has(Role.DETAIL) || has(Role.LABEL);
    }

    boolean isNetOfFees() {
        return index >= 0 && has(Role.AMOUNT) && names.get(column(Role.AMOUNT)).endsWith("afterfees");
    }

    String cell(Line line, Role role) {
        return line.at(column(role));
    }

    /** Without the marks that stand for nothing. */
    String text(Line line, Role role) {
        String text = cell(line, role).replace(Line.NUMBER, "");
        return text.equals("/") || text.equals("-") ? "" : text;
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
