package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.Method;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/** Does what an IDE does, through JDI: attaches, sets breakpoints on lines, and resumes after each. */
final class Debugger {
    private final VirtualMachine vm;
    private final Map<String, String> methodsByClass = new HashMap<>();

    /** @param locals the names of the variables in view */
    record Hit(String method, String thread, List<String> locals) {}

    private Debugger(VirtualMachine vm) {
        this.vm = vm;
    }

    /** Tries for as long as {@code debuggee} runs. */
    static Debugger attach(int port, Future<?> debuggee) throws Exception {
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(each -> each.name().equals("com.sun.jdi.SocketAttach"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.computeIfPresent("hostname", (name, argument) -> set(argument, "127.0.0.1"));
        arguments.computeIfPresent("port", (name, argument) -> set(argument, port));
        while (true) {
            try {
                return new Debugger(connector.attach(arguments));
            } catch (ConnectException notYet) {
                assertThat(debuggee.isDone() ? debuggee.get() : null)
                        .as("ended unattached")
                        .isNull();
                Thread.sleep(50);
            }
        }
    }

    /** Stops at the first line of the method, in every loader that defines the class. */
    Debugger breakIn(Class<?> type, String method) {
        methodsByClass.put(type.getName(), method);
        ClassPrepareRequest request = vm.eventRequestManager().createClassPrepareRequest();
        request.addClassFilter(type.getName());
        request.enable();
        return this;
    }

    List<Hit> runToTheEnd() throws Exception {
        List<Hit> hits = new ArrayList<>();
        while (true) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof VMDeathEvent) {
                    return hits;
                }
                if (event instanceof ClassPrepareEvent loaded) {
                    setBreakpoints(loaded);
                } else if (event instanceof BreakpointEvent stop) {
                    List<String> locals = new ArrayList<>();
                    stop.thread().frame(0).visibleVariables().forEach(variable -> locals.add(variable.name()));
                    hits.add(new Hit(
                            stop.location().method().name(), stop.thread().name(), locals));
                }
            }
            events.resume();
        }
    }

    private void setBreakpoints(ClassPrepareEvent loaded) throws Exception {
        for (Method method : loaded.referenceType()
                .methodsByName(methodsByClass.get(loaded.referenceType().name()))) {
            if (!method.isBridge()) {
                vm.eventRequestManager()
                        .createBreakpointRequest(method.allLineLocations().get(0))
                        .enable();
            }
        }
    }

    private static Connector.Argument set(Connector.Argument argument, Object value) {
        argument.setValue(value.toString());
        return argument;
    }
}
