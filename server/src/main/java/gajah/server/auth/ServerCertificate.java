package gajah.server.auth;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** The certificate chain and private key that a server proves itself with, read from PEM files. */
public final class ServerCertificate {
    /** What a client that starts with TLS, and sends no SSLRequest, must ask for. */
    public static final String APPLICATION_PROTOCOL = "postgresql";

    private static final Set<PosixFilePermission> OPEN_TO_OTHERS =
            Set.of(PosixFilePermission.GROUP_WRITE, PosixFilePermission.OTHERS_READ, PosixFilePermission.OTHERS_WRITE);

    private final SSLContext context;
    private final String[] protocols;
    private final byte @Nullable [] channelBinding;

    /** The oldest protocol is TLSv1.2 or TLSv1.3. Fails with F0000, naming the file at fault. */
    public ServerCertificate(Path certificateFile, Path keyFile, String oldestProtocol) {
        protocols = oldestProtocol.equals("TLSv1.3") ? new String[] {"TLSv1.3"} : new String[] {"TLSv1.3", "TLSv1.2"};
        X509Certificate[] chain = readChain(certificateFile);
        try {
            PrivateKey key = readKey(keyFile, chain[0]);
            char[] noPassword = {};
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, noPassword);
            store.setKeyEntry("server", key, noPassword, chain);
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, noPassword);
            context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            channelBinding = endPointHash(chain[0]);
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw unusable("private key", keyFile, e);
        }
    }

    private static X509Certificate[] readChain(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            Collection<? extends Certificate> chain =
                    CertificateFactory.getInstance("X.509").generateCertificates(in);
            if (chain.isEmpty()) {
                throw new GeneralSecurityException("it holds no certificate");
            }
            return chain.toArray(new X509Certificate[0]);
        } catch (IOException | GeneralSecurityException e) {
            throw unusable("server certificate", file, e);
        }
    }

    private static PrivateKey readKey(Path file, X509Certificate certificate)
            throws IOException, GeneralSecurityException {
        PosixFileAttributeView modes = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (modes != null && !Collections.disjoint(modes.readAttributes().permissions(), OPEN_TO_OTHERS)) {
            throw new GeneralSecurityException("others have access to it; run chmod 600 on it");
        }
        Matcher block = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]*)-----END PRIVATE KEY-----")
                .matcher(Files.readString(file, StandardCharsets.ISO_8859_1));
        if (!block.find()) {
            throw new GeneralSecurityException("it holds no unencrypted PKCS #8 key; \"openssl pkey\" converts one");
        }
        PrivateKey key = KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
                .generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(block.group(1))));
        requirePair(key, certificate);
        return key;
    }

    /** Otherwise the server would start, and every handshake fail. */
    private static void requirePair(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        if (!signature.verify(signed)) {
            throw new GeneralSecurityException("it does not belong to the certificate");
        }
    }

    /** RFC 5929: by the hash that the certificate is signed with, or SHA-256 in place of a weaker one. */
    private static byte @Nullable [] endPointHash(X509Certificate certificate) throws GeneralSecurityException {
        String signedWith = certificate.getSigAlgName();
        int end = signedWith.indexOf("with");
        if (end < 0) {
            return null;
        }
        String hash = signedWith.substring(0, end);
        return MessageDigest.getInstance(hash.equals("MD5") || hash.equals("SHA1") ? "SHA-256" : hash)
                .digest(certificate.getEncoded());
    }

    private static DatabaseException unusable(String kind, Path file, Exception cause) {
        String reason = cause instanceof NoSuchFileException ? "there is no such file" : cause.getMessage();
        return new DatabaseException(
                SqlState.CONFIG_FILE_ERROR, "could not load " + kind + " file \"" + file + "\": " + reason, cause);
    }

    public SSLEngine newEngine() {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setProtocols(protocols);
        parameters.setApplicationProtocols(new String[] {APPLICATION_PROTOCOL});
        engine.setSSLParameters(parameters);
        return engine;
    }

    /** The data of tls-server-end-point; null if the certificate's signature names no one hash. */
    public byte @Nullable [] channelBinding() {
        return channelBinding;
    }
}
