package dev.steward.connectors.web;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;

/** One IP address, or a range like 172.18.0.0/16. */
public record AddressBlock(InetAddress first, int bits) {
    /** @throws IllegalArgumentException for anything else, a host name included */
    public static AddressBlock parse(String text) {
        String[] parts = text.strip().split("/", 2);
        try {
            if (parts[0].matches("\\d{1,3}(\\.\\d{1,3}){3}|[\\p{XDigit}:.]*:[\\p{XDigit}:.]*")) {
                InetAddress first = InetAddress.getByName(parts[0]);
                int length = first.getAddress().length * Byte.SIZE;
                int bits = parts.length > 1 ? Integer.parseInt(parts[1]) : length;
                if (bits > 0 && bits <= length) {
                    return new AddressBlock(first, bits);
                }
            }
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(text, e);
        }
        throw new IllegalArgumentException(text);
    }

    public boolean contains(InetAddress address) {
        byte[] own = first.getAddress();
        byte[] other = address.getAddress();
        int rest = own.length * Byte.SIZE - bits;
        return own.length == other.length
                && new BigInteger(1, own).shiftRight(rest).equals(new BigInteger(1, other).shiftRight(rest));
    }
}
