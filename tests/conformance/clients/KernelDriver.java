// SPDX-License-Identifier: MIT
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.delta.kernel.*;
import io.delta.kernel.data.*;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.internal.data.DefaultColumnarBatch;
import io.delta.kernel.defaults.internal.data.vector.DefaultGenericVector;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.types.*;
import io.delta.kernel.utils.*;
import java.io.*;
import java.util.*;
import org.apache.hadoop.conf.Configuration;

import static io.delta.kernel.internal.util.Utils.singletonCloseableIterator;

/** Answers the requests that client_driver.py answers, with the Java kernel. */
public class KernelDriver {
    static final Engine engine = DefaultEngine.create(new Configuration());

    static List<Long> read(String path) throws IOException {
        Snapshot snapshot = Table.forPath(engine, path).getLatestSnapshot(engine);
        Scan scan = snapshot.getScanBuilder().withReadSchema(new StructType().add(snapshot.getSchema().at(0))).build();
        Row state = scan.getScanState(engine);
        List<Long> ids = new ArrayList<>();
        for (FilteredColumnarBatch files : scan.getScanFiles(engine).toInMemoryList()) {
            for (Row file : files.getRows().toInMemoryList()) {
                var stored = engine.getParquetHandler().readParquetFiles(
                    singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                    ScanStateRow.getPhysicalDataReadSchema(state), Optional.empty()).map(result -> result.getData());
                for (var batch : Scan.transformPhysicalData(engine, state, file, stored).toInMemoryList()) {
                    batch.getRows().forEachRemaining(row -> ids.add(row.getLong(0)));
                }
            }
        }
        return ids;
    }

    static Object append(String path) throws IOException {
        Transaction transaction =
            Table.forPath(engine, path).createTransactionBuilder(engine, "lockout", Operation.WRITE).build(engine);
        StructType schema = transaction.getSchema(engine);
        ColumnVector[] columns = new ColumnVector[schema.length()];
        for (int i = 0; i < columns.length; ++i) {
            DataType type = schema.at(i).getDataType();
            Long value = type instanceof LongType ? Long.valueOf(4L * (i + 1)) : null;
            columns[i] = DefaultGenericVector.fromArray(type, new Object[] {value});
        }
        var row = new FilteredColumnarBatch(new DefaultColumnarBatch(1, schema, columns), Optional.empty());
        Row state = transaction.getTransactionState(engine);
        var physical = Transaction.transformLogicalData(engine, state, singletonCloseableIterator(row), Map.of());
        DataWriteContext context = Transaction.getWriteContext(engine, state, Map.of());
        var files = engine.getParquetHandler().writeParquetFiles(context.getTargetDirectory(), physical,
                                                                 context.getStatisticsColumns());
        var actions = Transaction.generateAppendActions(engine, state, files, context);
        transaction.commit(engine, CloseableIterable.inMemoryIterable(actions));
        return null;
    }

    public static void main(String[] arguments) throws IOException {
        ObjectMapper json = new ObjectMapper();
        System.out.println("{\"value\": \"started\"}");
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = lines.readLine()) != null;) {
            JsonNode request = json.readTree(line);
            String path = request.get("path").asText();
            Map<String, Object> reply = new HashMap<>();
            try {
                reply.put("value", request.get("do").asText().equals("read") ? read(path) : append(path));
            } catch (Exception | AssertionError error) {
                reply.put("error", error.toString());
            }
            System.out.println(json.writeValueAsString(reply));
        }
    }
}
