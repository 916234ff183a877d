package dev.steward.life.agenda;

import static java.util.stream.Collectors.joining;

import dev.steward.policy.tool.Arguments;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.fortuna.ical4j.data.CalendarParserImpl;
import net.fortuna.ical4j.data.ContentHandler;
import net.fortuna.ical4j.data.FoldingWriter;
import net.fortuna.ical4j.data.ParserException;
import net.fortuna.ical4j.data.UnfoldingReader;
import net.fortuna.ical4j.model.PropertyCodec;
import org.apache.commons.codec.DecoderException;
import org.apache.commons.codec.EncoderException;

/**
 * A component of an iCalendar file, with its properties as they were written, so that a change keeps all that Steward does
 * not know. ical4j's own model would register each file's zones with the JVM, from a pool that runs out.
 */
record Part(String name, List<Property> properties, List<Part> parts) {
    record Property(String name, Map<String, String> parameters, String value) {
        Property(String name, Object value) {
            this(name, Map.of(), value.toString());
        }

        static Property text(String name, String text) {
            try {
                return new Property(name, PropertyCodec.INSTANCE.encode(text));
            } catch (EncoderException e) {
                throw new IllegalStateException(e);
            }
        }

        String text() {
            try {
                return PropertyCodec.INSTANCE.decode(value);
            } catch (DecoderException e) {
                return value;
            }
        }

        Optional<String> zone() {
            return Optional.ofNullable(parameters.get("TZID")).map(id -> id.replace("\"", ""));
        }

        Property named(String other) {
            return new Property(other, parameters, value);
        }
    }

    Part(String name, Property... properties) {
        this(name, List.of(properties), List.of());
    }

    /** @throws IllegalArgumentException if it is no iCalendar file */
    static Part parse(String ics) {
        var builder = new Builder();
        try {
            new CalendarParserImpl()
                    .parse(new UnfoldingReader(new StringReader(ics.replaceAll("(\\r*\\n)+", "\r\n")), true), builder);
            return builder.open.element();
        } catch (IOException | ParserException e) {
            throw new IllegalArgumentException("Not iCalendar");
        }
    }

    Stream<Property> all(String property) {
        return properties.stream().filter(each -> each.name().equals(property));
    }

    Optional<Property> get(String property) {
        return all(property).findFirst();
    }

    Optional<String> text(String property) {
        return get(property).map(found -> Arguments.plain(found.text()));
    }

    Part adding(Property property) {
        return new Part(
                name, Stream.concat(properties.stream(), Stream.of(property)).toList(), parts);
    }

    Part with(Property property) {
        return without(property.name()).adding(property);
    }

    Part without(String... names) {
        return new Part(
                name,
                properties.stream()
                        .filter(each -> !List.of(names).contains(each.name()))
                        .toList(),
                parts);
    }

    Part adding(Part part) {
        return new Part(
                name, properties, Stream.concat(parts.stream(), Stream.of(part)).toList());
    }

    Part without(Part part) {
        return new Part(
                name,
                properties,
                parts.stream().filter(each -> !each.equals(part)).toList());
    }

    /** Of a calendar, its events and tasks. */
    List<Part> entries() {
        return parts.stream()
                .filter(part -> part.name().equals("VEVENT") || part.name().equals("VTODO"))
                .toList();
    }

    String ics() {
        var text = new StringWriter();
        try (var folded = new FoldingWriter(text)) {
            folded.write(lines().collect(joining("\r\n", "", "\r\n")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private Stream<String> lines() {
        Stream<String> own = properties.stream()
                .map(property -> property.name()
                        + property.parameters().entrySet().stream()
                                .map(each -> ";" + each.getKey() + "=" + each.getValue())
                                .collect(joining())
                        + ":" + property.value());
        return Stream.of(Stream.of("BEGIN:" + name), own, parts.stream().flatMap(Part::lines), Stream.of("END:" + name))
                .flatMap(some -> some);
    }

    private static final class Builder implements ContentHandler {
        private static final int MOST_DEPTH = 8;

        final Deque<Part> open = new ArrayDeque<>();
        private Map<String, String> parameters = new LinkedHashMap<>();
        private String value = "";

        @Override
        public void startCalendar() {
            startComponent("VCALENDAR");
        }

        @Override
        public void endCalendar() {}

        @Override
        public void startComponent(String name) {
            if (open.size() > MOST_DEPTH) {
                throw new IllegalArgumentException("Too deep");
            }
            open.push(new Part(name.toUpperCase(Locale.ROOT), new ArrayList<>(), new ArrayList<>()));
        }

        @Override
        public void endComponent(String name) {
            Part ended = open.pop();
            open.element().parts().add(ended);
        }

        @Override
        public void startProperty(String name) {
            parameters = new LinkedHashMap<>();
            value = "";
        }

        @Override
        public void parameter(String name, String given) {
            parameters.put(name.toUpperCase(Locale.ROOT), given);
        }

        @Override
        public void propertyValue(String given) {
            value = given;
        }

        @Override
        public void endProperty(String name) {
            open.element().properties().add(new Property(name.toUpperCase(Locale.ROOT), parameters, value));
        }
    }
}
