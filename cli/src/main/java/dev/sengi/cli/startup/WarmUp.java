package dev.sengi.cli.startup;

import java.io.StringWriter;
import javax.crypto.KeyGenerator;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;

/**
 * Starts, on another core, the slow parts of the JDK that a submission will need. It initialises no class of Hadoop's:
 * their initialisers form cycles, which two threads could enter from both ends.
 */
final class WarmUp implements Runnable {
    @Override
    public void run() {
        try {
            // The shuffle's secret.
            KeyGenerator.getInstance("HmacSHA1").generateKey();
            // job.xml.
            Document document = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument();
            document.appendChild(document.createElement("configuration"));
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(document), new StreamResult(new StringWriter()));
        } catch (Exception e) {
            // The submission will meet the same fault, and report it.
        }
    }
}
