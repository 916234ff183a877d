package dev.steward.life.notes;

import java.util.Arrays;
import java.util.BitSet;

/**
 * A Bloom filter of a text's short runs of characters. It rules out most pages that lack a word, in any script and with no
 * dictionary, so that only the rest are read.
 */
final class Signature {
    /** With two bits set for each, one run in forty seems to be there when it is not. */
    private static final int BITS_A_RUN = 12;

    private final BitSet bits;
    private final int size;

    Signature(String folded) {
        int[] runs = runs(folded);
        // Near enough to the number of distinct runs, and far quicker to find.
        var seen = new BitSet();
        for (int run : runs) {
            seen.set(run % (4 * runs.length));
        }
        this.size = Long.SIZE + BITS_A_RUN * seen.cardinality();
        this.bits = new BitSet(size);
        for (int run : runs) {
            bits.set(run % size);
            bits.set(second(run));
        }
    }

    boolean mayHold(int[] runs) {
        for (int run : runs) {
            if (!bits.get(run % size) || !bits.get(second(run))) {
                return false;
            }
        }
        return true;
    }

    private int second(int run) {
        return (Integer.reverse(run) >>> 1) % size;
    }

    /** The hashes of each three characters or, from an ideograph, of each one and two. */
    static int[] runs(String folded) {
        int[] runs = new int[2 * folded.length()];
        int count = 0;
        for (int start = 0; start < folded.length(); start++) {
            boolean ideograph = Character.isIdeographic(folded.charAt(start));
            int hash = 0;
            for (int length = 1; length <= (ideograph ? 2 : 3) && start + length <= folded.length(); length++) {
                hash = (Integer.rotateLeft(hash, 15) ^ folded.charAt(start + length - 1)) * 0x9E3779B1;
                if (ideograph || length == 3) {
                    runs[count++] = hash >>> 1;
                }
            }
        }
        return Arrays.copyOf(runs, count);
    }
}
