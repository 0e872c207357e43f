package dev.sengi.engine.plan.splits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

class SharesTest {
    @Property(tries = 300, shrinking = ShrinkingMode.OFF)
    void coverEveryByteOnceInTheNearestNumberOfMaps(@ForAll long seed) {
        Random random = new Random(seed);
        List<InputFile> files = new ArrayList<>();
        long mostMaps = 0;
        for (int i = random.nextInt(20); i >= 0; i--) {
            InputFile file = file(
                    i, random.nextLong(1L << random.nextInt(random.nextBoolean() ? 4 : 45)), random.nextInt(4) > 0);
            files.add(file);
            mostMaps += file.canBeCut() ? Math.max(1, file.bytes()) : 1;
        }
        int wanted = 1 + random.nextInt(40);

        List<List<Piece>> shares = wanted < files.size() ? Shares.pack(files, wanted) : Shares.cut(files, wanted);

        assertThat(shares).hasSize((int) Math.min(wanted, mostMaps)).noneMatch(List::isEmpty);
        for (InputFile file : files) {
            List<Piece> pieces = shares.stream()
                    .flatMap(List::stream)
                    .filter(piece -> piece.file() == file)
                    .sorted(Comparator.comparingLong(Piece::start))
                    .toList();
            long covered = 0;
            for (Piece piece : pieces) {
                assertThat(piece.start()).isEqualTo(covered);
                covered = piece.end();
            }
            assertThat(covered).isEqualTo(file.bytes());
            assertThat(pieces).isNotEmpty();
            if (pieces.size() > 1) {
                assertThat(file.canBeCut()).isTrue();
                assertThat(pieces).allMatch(piece -> piece.bytes() > 0);
            }
        }
    }

    @Test
    void giveALargeFileMoreMapsThanItsSmallNeighbours() {
        List<InputFile> files = List.of(file(0, 9000, true), file(1, 10, true), file(2, 10, true));

        assertThat(Shares.cut(files, 5)).map(SharesTest::bytes).containsExactly(3000L, 3000L, 3000L, 10L, 10L);
        assertThat(Shares.pack(files, 2)).map(SharesTest::bytes).containsExactly(4510L, 4510L);
    }

    private static long bytes(List<Piece> share) {
        return share.stream().mapToLong(Piece::bytes).sum();
    }

    private static InputFile file(int number, long bytes, boolean canBeCut) {
        return new InputFile(new FileStatus(bytes, false, 1, 1, 0, new Path("/" + number)), canBeCut ? null : "no");
    }
}
