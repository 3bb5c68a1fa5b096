package org.plastigrid.input;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hash function of fingerprints, configuration ids and stored file names. */
public final class Sha256 {
    private Sha256() {}

    public static MessageDigest createDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("the Java platform requires SHA-256, but this JVM lacks it", e);
        }
    }
}
