package org.plastigrid.kernel;

import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;

/** Compiles generated source with Janino. */
final class KernelCompiler {
    /** JVM options match this name. */
    static final String PACKAGE = "org.plastigrid.generated";

    private KernelCompiler() {}

    /** Compiles the public class {@code className} in its own class loader, and calls its default constructor. */
    static <T> T compileAndInstantiate(Class<T> type, String className, String source) {
        try {
            SimpleCompiler compiler = new SimpleCompiler();
            compiler.setParentClassLoader(Kernel.class.getClassLoader());
            compiler.cook("package " + PACKAGE + "; import jdk.incubator.vector.*; " + source);
            return compiler.getClassLoader()
                    .loadClass(PACKAGE + "." + className)
                    .asSubclass(type)
                    .getConstructor()
                    .newInstance();
        } catch (CompileException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot compile kernel " + className + ":\n" + source, e);
        }
    }
}
