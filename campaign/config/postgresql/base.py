from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool = self.pool  # type: ignore[attr-defined]
        if pool is None:
            return super().get_new_connection(conn_params)
        if pool.get_stats()["pool_available"]:
            connection = super().get_new_connection(conn_params)
            try:
                pool.check_connection(connection)
                return connection
            except psycopg.OperationalError:
                # A restart breaks them all. CONN_HEALTH_CHECKS would pause for longer after finding each.
                pool.putconn(connection)
                pool.check()
        # An empty pool makes its caller wait, and then does not say why. If the server is down, or the
        # password is wrong, this fails at once and with the cause, so that requests do not pile up.
        psycopg.connect(**conn_params).close()
        return super().get_new_connection(conn_params)
