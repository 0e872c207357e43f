package dev.sengi.engine.classes;

/** Gives each task of one job its class loader. Workers ask at the same time. */
interface Loaders {
    ClassLoader forTask(int worker);

    /** No task runs any more. */
    void close();
}
