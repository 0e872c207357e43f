package dev.sengi.engine.classes;

import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;

/** Mappers that change an object by one way and read it by another. */
final class AliasingMappers {
    private AliasingMappers() {}

    @Because("may share")
    static class HasTwoNamesForOneText extends LineMapper {
        Text written;
        Text read;

        @Override
        protected void setup(Context out) throws IOException {
            Text both = new Text();
            written = both;
            read = both;
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(read, 1);
            written.set(line);
        }
    }

    @Because("flags may share")
    static class FillsWrappedBytes extends LineMapper {
        final byte[] flags = new byte[8];
        final BytesWritable value = new BytesWritable(flags);

        @Override
        void line(String line, Context out) throws Exception {
            flags[line.length() % 8] = 1;
            out.write(line, value);
        }
    }

    @Because("may share its object")
    static class GivesOneTextToTwoObjects extends LineMapper {
        final Box written;
        final Box read;

        GivesOneTextToTwoObjects() {
            Text last = new Text();
            written = new Box(last);
            read = new Box(last);
        }

        @Override
        void line(String line, Context out) throws Exception {
            String before = read.text.toString();
            written.text.set(line);
            out.write(before, written.text.toString());
        }

        static final class Box {
            final Text text;

            Box(Text text) {
                this.text = text;
            }
        }
    }

    @Because("wrapper may share its object")
    static class ReadsWrappedArray extends LineMapper {
        final byte[] bytes;
        final BytesWritable wrapper;

        ReadsWrappedArray() {
            byte[] first = new byte[1];
            bytes = first;
            wrapper = new BytesWritable(first);
        }

        @Override
        void line(String line, Context out) throws Exception {
            byte before = bytes[0];
            wrapper.set(new byte[] {(byte) line.length()}, 0, 1);
            out.write(wrapper, before);
        }
    }

    @Because("written carries state")
    static class GivesOneTextToAnArray extends LineMapper {
        final Text[] written = new Text[1];
        final Text read;

        GivesOneTextToAnArray() {
            Text last = new Text();
            written[0] = last;
            read = last;
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, read.toString());
            written[0].set(line);
        }
    }
}
