package org.plastigrid.parameter;

/** A configuration lacks a required parameter. It is a programming error, unless the configuration came from a file. */
public final class MissingParameterException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    MissingParameterException(Parameter<?> parameter) {
        super(parameter.getName() + " has no value here");
    }
}
