package dev.steward.life.notes;

import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * A Bloom filter of a text's short runs of characters, about a quarter of its size. It rules out most pages that lack a
 * word, in any script and with no dictionary, so that only the rest are read.
 */
final class Signature {
    private static final int BITS_A_CHARACTER = 3;

    private final BitSet bits;
    private final int size;

    Signature(String folded) {
        this.size = Long.SIZE + BITS_A_CHARACTER * folded.length();
        this.bits = new BitSet(size);
        runs(folded).forEach(run -> bits.set(Math.floorMod(run, size)));
    }

    boolean mayHold(int[] runs) {
        for (int run : runs) {
            if (!bits.get(Math.floorMod(run, size))) {
                return false;
            }
        }
        return true;
    }

    /** A hash for each three characters, and for each one and two that begin with an ideograph. */
    static IntStream runs(String folded) {
        return IntStream.range(0, folded.length()).mapMulti((start, runs) -> {
            int shortest = Character.isIdeographic(folded.charAt(start)) ? 1 : 3;
            int hash = 0;
            for (int length = 1; length <= 3 && start + length <= folded.length(); length++) {
                hash = (Integer.rotateLeft(hash, 15) ^ folded.charAt(start + length - 1)) * 0x9E3779B1;
                if (length >= shortest) {
                    runs.accept(hash >>> 1);
                }
            }
        });
    }
}
