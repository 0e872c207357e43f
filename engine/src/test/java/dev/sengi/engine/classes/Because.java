package dev.sengi.engine.classes;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Part of the reason that a sample's calls must be found to depend on each other for. */
@Retention(RetentionPolicy.RUNTIME)
@interface Because {
    String value();
}
