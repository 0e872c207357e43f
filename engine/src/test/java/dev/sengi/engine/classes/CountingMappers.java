package dev.sengi.engine.classes;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;

/** Mappers that hide a counter which goes on from one task to the next. */
final class CountingMappers {
    private CountingMappers() {}

    static class CountsIds extends LineMapper {
        static long next;

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, next++);
        }
    }

    static class CountsAtomically extends LineMapper {
        static final AtomicLong NEXT = new AtomicLong();

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, NEXT.getAndIncrement());
        }
    }

    static class CountsInArray extends LineMapper {
        static final int[] NEXT = {0};

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, NEXT[0]++);
        }
    }

    static class CountsInLambda extends LineMapper {
        static int next;
        static final IntSupplier IDS = () -> next++;

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, IDS.getAsInt());
        }
    }

    static class CountsInCapturedArray extends LineMapper {
        interface Ids {
            int next();
        }

        static final Ids IDS = ids();

        static Ids ids() {
            int[] next = {0};
            return () -> next[0]++;
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, IDS.next());
        }
    }

    static class CountsInEnum extends LineMapper {
        enum Ids {
            ALL;
            int next;
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, Ids.valueOf("ALL").next++);
        }
    }

    static class CountsInKeysMethod extends LineMapper {
        static class Key {
            static int printed;

            @Override
            public String toString() {
                return "key" + printed++;
            }
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(new Key(), line);
        }
    }

    static class CountsRecursively extends LineMapper {
        static int depth;

        static int descend(int left) {
            return left == 0 ? depth++ : descend(left - 1);
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, descend(3));
        }
    }

    static class CountsInThreadLocal extends LineMapper {
        static final ThreadLocal<int[]> NEXT = ThreadLocal.withInitial(() -> new int[1]);

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, NEXT.get()[0]++);
        }
    }

    static class CountsInSingleton extends LineMapper {
        static class Ids {
            static Ids instance;
            int next;

            static Ids get() {
                if (instance == null) {
                    instance = new Ids();
                }
                return instance;
            }
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, Ids.get().next++);
        }
    }
}
