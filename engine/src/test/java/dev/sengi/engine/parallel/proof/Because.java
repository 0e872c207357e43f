package dev.sengi.engine.parallel.proof;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Part of the obstacle that a sample must be given. */
@Retention(RetentionPolicy.RUNTIME)
@interface Because {
    String value();
}
