package dev.sengi.engine.plan.splits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Divides files among a number of maps, evenly. Each map's share is a list of pieces, in the order of the input. */
final class Shares {
    private Shares() {}

    /**
     * One piece for each map, and at least one for each file. There are fewer than {@code maps} if the files cannot
     * be cut that often: a piece has at least a byte, since two that start at one offset would read the same record.
     */
    static List<List<Piece>> cut(List<InputFile> files, int maps) {
        int[] counts = new int[files.size()];
        Arrays.fill(counts, 1);
        PriorityQueue<Integer> largestPieces = new PriorityQueue<>(
                Comparator.<Integer>comparingDouble(i -> -files.get(i).bytes() / (double) counts[i])
                        .thenComparing(i -> i));
        for (int i = 0; i < files.size(); i++) {
            if (files.get(i).canBeCut() && files.get(i).bytes() > 1) {
                largestPieces.add(i);
            }
        }
        for (int made = files.size(); made < maps && !largestPieces.isEmpty(); made++) {
            int i = largestPieces.remove();
            if (++counts[i] < files.get(i).bytes()) {
                largestPieces.add(i);
            }
        }
        List<List<Piece>> shares = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            pieces(files.get(i), counts[i]).forEach(piece -> shares.add(List.of(piece)));
        }
        return shares;
    }

    /** For fewer maps than files. Only a file larger than a fair share is cut; then each piece goes where most room is. */
    static List<List<Piece>> pack(List<InputFile> files, int maps) {
        long fairBytes = files.stream().mapToLong(InputFile::bytes).sum() / maps + 1;
        List<Piece> pieces = new ArrayList<>();
        for (InputFile file : files) {
            pieces.addAll(pieces(file, file.canBeCut() ? (int) ((file.bytes() - 1) / fairBytes + 1) : 1));
        }
        pieces.sort(Comparator.comparingLong(Piece::bytes).reversed());
        PriorityQueue<Load> lightest =
                new PriorityQueue<>(Comparator.comparingLong(Load::bytes).thenComparingInt(load -> load.pieces.size()));
        List<List<Piece>> shares = new ArrayList<>();
        for (int map = 0; map < maps; map++) {
            shares.add(new ArrayList<>());
            lightest.add(new Load(shares.get(map), 0));
        }
        for (Piece piece : pieces) {
            Load load = lightest.remove();
            load.pieces.add(piece);
            lightest.add(new Load(load.pieces, load.bytes + piece.bytes()));
        }
        Comparator<Piece> inputOrder = Comparator.comparing(Piece::path).thenComparingLong(Piece::start);
        shares.forEach(share -> share.sort(inputOrder));
        shares.sort(Comparator.comparing(share -> share.get(0), inputOrder));
        return shares;
    }

    /** An empty file is one empty piece, as on Hadoop. */
    private static List<Piece> pieces(InputFile file, int count) {
        List<Piece> pieces = new ArrayList<>();
        long start = 0;
        for (int left = Math.max(1, count); left > 0; left--) {
            long end = start + (file.bytes() - start) / left;
            pieces.add(new Piece(file, start, end));
            start = end;
        }
        return pieces;
    }

    private record Load(List<Piece> pieces, long bytes) {}
}
