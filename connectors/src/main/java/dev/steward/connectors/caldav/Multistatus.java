package dev.steward.connectors.caldav;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a WebDAV reply. Names are matched without their namespaces, which never clash here. */
record Multistatus(Element element) {
    static Multistatus parse(byte[] xml) throws IOException {
        try {
            var factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            var builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return new Multistatus(builder.parse(new ByteArrayInputStream(xml)).getDocumentElement());
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException("The reply is not WebDAV's", e);
        }
    }

    List<Multistatus> all(String name) {
        NodeList found = element.getElementsByTagNameNS("*", name);
        return IntStream.range(0, found.getLength())
                .mapToObj(i -> new Multistatus((Element) found.item(i)))
                .toList();
    }

    Optional<String> text(String name) {
        return all(name).stream()
                .map(found -> found.element.getTextContent().strip())
                .filter(text -> !text.isEmpty())
                .findFirst();
    }
}
